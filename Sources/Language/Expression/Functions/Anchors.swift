import FlipbookCore

extension Function {
  static let anchors: [Function] = [rect, presence]

  private static let rectFields: [String] = Geometry.names + ["size"] + UnitPoints.names
  private static let unitPoints: [Point] = UnitPoints.names.compactMap(UnitPoints.point)

  private static let rect: Function = Function(
    "rect(tag)",
    "A tagged view's rectangle as it shows now: the numbers of `geometry`, `size`, and points such as `center` and `topTrailing`."
  ) { call in
    let types = Dictionary(
      uniqueKeysWithValues: rectFields.map { ($0, Geometry.names.contains($0) ? ValueType.number : .point) })
    return Term(.record(types), at: call.span, anchoredWith: [try call.tag(0)]) { values, source in
      guard let anchor = try source.anchor(tagged: values[0].text, atRest: false) else { throw AbsentAnchor() }
      let rect = anchor.rect.offset(by: -source.origin)
      let points = [Point(x: rect.width, y: rect.height)] + unitPoints.map(rect.point)
      return .record(Record(names: rectFields, values: Geometry.numbers(rect, rect.size) + points.map(Value.point)))
    }
  }

  private static let presence: Function = Function(
    "presence(tag)", "1 while a tagged view is there, 0 while it is absent, and in between during its transition."
  ) { call in
    Term(.number, at: call.span, anchoredWith: [try call.tag(0)]) { values, source in
      .number(try source.anchor(tagged: values[0].text, atRest: false)?.presence ?? 0)
    }
  }
}
