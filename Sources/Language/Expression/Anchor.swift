import FlipbookCore

/// Where a tagged view shows, in the space in which its reader is laid out.
package struct Anchor: Sendable {
  package var rect: Rect
  package var cornerRadius: Double
  /// From 0 to 1, as it arrives.
  package var presence: Double

  package init(rect: Rect, cornerRadius: Double = 0, presence: Double = 1) {
    self.rect = rect
    self.cornerRadius = cornerRadius
    self.presence = presence
  }

  /// As numbers, which blend when a change of state names another view.
  package var value: Value {
    .list([rect.minX, rect.minY, rect.width, rect.height, cornerRadius, presence].map(Value.number))
  }

  package init(_ value: Value) {
    let numbers = value.vector + repeatElement(0, count: 6)
    self.init(
      rect: Rect(x: numbers[0], y: numbers[1], width: max(0, numbers[2]), height: max(0, numbers[3])),
      cornerRadius: max(0, numbers[4]), presence: numbers[5].clamped(to: 0...1))
  }
}

/// Finds tagged views for the one view whose arguments are being read.
package protocol AnchorSource {
  /// Where the coordinates in which the reader is placed begin.
  var origin: Point { get }
  /// The reader's rectangle, and that of the view that it wraps.
  var rects: (own: Rect, wrapped: Rect) { get }
  /// `nil` while it is absent. `atRest` leaves out the transitions that it plays.
  func anchor(tagged name: String, atRest: Bool) throws -> Anchor?
}

/// Thrown for a view that is not there now. The view that reads it is then not there either.
package struct AbsentAnchor: Error {
  package init() {}
}

extension Term {
  /// A term that asks where views are.
  package convenience init(
    _ type: ValueType, at span: SourceSpan, anchoredWith inputs: [Term],
    _ combine: @escaping @Sendable ([Value], any AnchorSource) throws -> Value
  ) {
    self.init(type, at: span, inputs: inputs, reading: [.geometry, .anchors]) { scope, evaluation in
      guard let source = evaluation.anchors else {
        throw Diagnostic(
          rule: "wrong-stage", "other views cannot be asked for here",
          hint: "a text renderer, a `gl` transition and a sound's volume cannot read `rect`")
      }
      return try combine(inputs.map { try $0.value(in: scope, evaluation) }, source)
    }
  }
}
