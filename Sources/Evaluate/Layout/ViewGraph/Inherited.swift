import FlipbookCore

/// Values that views pass down the tree, like SwiftUI's environment. Each element declares its own keys.
package struct Inherited: Sendable {
  package final class Key<Content: Sendable>: Sendable {
    fileprivate let fallback: Content

    package init(default fallback: Content) { self.fallback = fallback }
  }

  private class Link: @unchecked Sendable {
    let key: ObjectIdentifier
    let outer: Link?

    init(key: ObjectIdentifier, outer: Link?) {
      self.key = key
      self.outer = outer
    }
  }

  private final class Entry<Content: Sendable>: Link, @unchecked Sendable {
    let content: Content

    init(_ content: Content, key: ObjectIdentifier, outer: Link?) {
      self.content = content
      super.init(key: key, outer: outer)
    }
  }

  package static let canvasSize: Key<Size> = Key(default: .zero)

  private var innermost: Link?
  /// The axis of the stack that lays the view out, if a stack does.
  package var stackAxis: Axis?
  /// Whether something around the view, such as its font, changes layout with the clock, so that nothing may round.
  package var followsClock: Bool = false

  package init() {}

  package subscript<Content>(key: Key<Content>) -> Content {
    get {
      var link = innermost
      while let current = link, current.key != ObjectIdentifier(key) { link = current.outer }
      // Not a key path, which generic code builds anew at each call.
      guard let entry = link as? Entry<Content> else { return key.fallback }
      return entry.content
    }
    set { innermost = Entry(newValue, key: ObjectIdentifier(key), outer: innermost) }
  }
}
