import FlipbookCore

/// A paragraph, a heading or the like. Lists and quotes are flattened: each block says what it stands in.
package struct MarkdownBlock: Hashable, Sendable {
  package struct Span: Hashable, Sendable {
    package enum Mark: Hashable, Sendable {
      case emphasis, strong, struck, link, code, math, displayMath
    }

    package var text: String
    package let marks: Set<Mark>
  }

  package enum Content: Hashable, Sendable {
    case paragraph([Span])
    case heading(level: Int, [Span])
    case code(String, language: String)
    case math(String)
    /// The first row holds the titles. An alignment is the share of the spare width that goes before a cell.
    case table(rows: [[[Span]]], alignments: [Double?])
    case image(path: String)
    case rule
  }

  package enum Container: Hashable, Sendable {
    case quote
    /// An item of a list. Only its first block has a marker.
    case item(Marker?, isOrdered: Bool)
  }

  package enum Marker: Hashable, Sendable {
    case bullet
    case number(Int)
    case task(isDone: Bool)
  }

  package let content: Content
  /// Outermost first.
  package let containers: [Container]
  /// How many of them hold the block before it too. Items of one list count as the same.
  package let sharedContainers: Int
}
