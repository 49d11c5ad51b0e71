import FlipbookAnimation
import FlipbookCore

/// Something that the scene's text sets for a certain time, whether or not that time comes.
package struct ScheduledItem: Sendable {
  package enum Kind: Equatable, Sendable {
    /// A timeline entry.
    case change(isNew: Bool)
    /// The two edges of a `show`.
    case appearance
    case departure(isAtOnce: Bool)
    case slide
    /// The start of a caption.
    case caption
  }

  package let kind: Kind
  package let time: Fraction
  package let animations: [Animation]
  /// When the enclosing slide is dropped, if it is.
  package let horizon: Fraction?
  package let span: SourceSpan
}

extension Show {
  func scheduledItems(at edges: Edges, horizon: Fraction?) -> [ScheduledItem] {
    if let captionEdge {
      guard captionEdge == .start, let cue = edges.leaves, let span = until?.span else { return [] }
      return [ScheduledItem(kind: .caption, time: cue.time, animations: [], horizon: horizon, span: span)]
    }
    let departure = ScheduledItem.Kind.departure(isAtOnce: edges.appears?.time == edges.leaves?.time)
    return [(ScheduledItem.Kind.appearance, edges.appears, at), (departure, edges.leaves, until)].compactMap {
      guard let cue = $1, let span = $2?.span else { return nil }
      return ScheduledItem(kind: $0, time: cue.time, animations: [edges.animation], horizon: horizon, span: span)
    }
  }
}

extension TimedSlide {
  func scheduledItem(horizon: Fraction?) -> ScheduledItem {
    ScheduledItem(
      kind: .slide, time: Fraction(approximating: scope.sceneTime(0)),
      animations: plays.filter(\.isInserting).map(\.animation), horizon: horizon, span: template.duration.span)
  }
}
