import FlipbookCore

/// What `size`, `bounds` and `geometry` read.
package struct Geometry: Sendable {
  package var size: Size
  /// On the canvas, after the transforms of the enclosing views.
  package var frame: Rect
  /// The enclosing scroll view's rectangle on the canvas, or else the canvas.
  package var viewport: Rect

  package init(size: Size = .zero, frame: Rect, viewport: Rect) {
    self.size = size
    self.frame = frame
    self.viewport = viewport
  }

  static let names: [String] = ["minX", "minY", "midX", "midY", "maxX", "maxY", "width", "height"]
  private static let fields: [String: ValueType] = Dictionary(uniqueKeysWithValues: names.map { ($0, .number) })

  static let type: ValueType = .record(fields.merging(["scroll": .record(fields)]) { first, _ in first })

  /// In the order of `names`.
  static func numbers(_ rect: Rect, _ size: Size) -> [Value] {
    [rect.minX, rect.minY, rect.center.x, rect.center.y, rect.maxX, rect.maxY, size.width, size.height].map(
      Value.number)
  }

  var value: Value {
    let scroll = Record(names: Self.names, values: Self.numbers(frame.offset(by: -viewport.origin), viewport.size))
    return .record(Record(names: Self.names + ["scroll"], values: Self.numbers(frame, frame.size) + [.record(scroll)]))
  }
}
