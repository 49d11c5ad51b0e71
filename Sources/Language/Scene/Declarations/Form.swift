import FlipbookAnimation
import FlipbookCore
import FlipbookExpression

/// Pairs a spelling in scenes with a Swift type. The checker has made sure of the type, so reading cannot fail.
package struct Form<Content>: Sendable {
  let type: ParameterType
  let read: @Sendable (Value) -> Content
  fileprivate(set) var isOptional: Bool = false

  package init(_ type: ParameterType, read: @escaping @Sendable (Value) -> Content) {
    self.type = type
    self.read = read
  }

  package func map<Result>(_ transform: @escaping @Sendable (Content) -> Result) -> Form<Result> {
    var mapped = Form<Result>(type) { [read] in transform(read($0)) }
    mapped.isOptional = isOptional
    return mapped
  }

  /// A value in either spelling; `isFirst` tells afterwards which it was.
  package static func either(_ first: Form, or second: Form, isFirst: @escaping @Sendable (Value) -> Bool) -> Form {
    Form(.either(first.type, second.type)) { (isFirst($0) ? first : second).read($0) }
  }

  package static func optional<Wrapped>(_ form: Form<Wrapped>) -> Form where Content == Wrapped? {
    var optional = Form(form.type) { [read = form.read] in if case .none = $0 { nil } else { read($0) } }
    optional.isOptional = true
    return optional
  }

  package static func list<Item>(_ form: Form<Item>) -> Form where Content == [Item] {
    Form(.list(form.type)) { ($0.list ?? []).map(form.read) }
  }

  package static func dictionary<Item>(_ form: Form<Item>) -> Form where Content == [(name: String, value: Item)] {
    var own = Form(.dictionary(form.type)) { value in
      value.record.map { zip($0.names, $0.values).map { ($0, form.read($1)) } } ?? []
    }
    own.isOptional = true
    return own
  }

  package static func pair<A, B>(_ first: Form<A>, _ second: Form<B>) -> Form where Content == (A, B) {
    Form(.tuple([first.type, second.type])) {
      (first.read($0.list?.first ?? .none), second.read($0.list?.last ?? .none))
    }
  }

  /// One of several named values.
  package static func choice(_ options: [(name: String, value: Content)]) -> Form where Content: Sendable {
    let names = options.map(\.name)
    let values = options.map(\.value)
    return Form(.value(.choice(names))) { values[names.firstIndex(of: $0.string ?? "") ?? 0] }
  }
}

extension Form where Content: RawRepresentable<String> & CaseIterable & Sendable {
  package static var choice: Form { .choice(Content.allCases.map { ($0.rawValue, $0) }) }
}

extension ClosedRange<Double> {
  /// Large enough for any length or time, and small enough that sums and products of them stay finite.
  package static let unbounded: ClosedRange<Double> = -1e15...1e15
  package static let notNegative: ClosedRange<Double> = 0...1e15
  package static let positive: ClosedRange<Double> = 1e-6...1e15
}

extension Form<Double> {
  package static var number: Form { number(in: .unbounded) }
  package static var time: Form { time(in: .unbounded) }
  package static var angle: Form { Form(.value(.angle)) { $0.number ?? 0 } }

  /// A fixed value outside the range is an error. One that varies is clamped, since springs overshoot.
  package static func number(in range: ClosedRange<Double>) -> Form {
    Form(.value(.number, range: range)) { ($0.number ?? 0).clamped(to: range) }
  }

  package static func angle(in range: ClosedRange<Double>) -> Form {
    Form(.value(.angle, range: range)) { ($0.number ?? 0).clamped(to: range) }
  }

  package static func time(in range: ClosedRange<Double>) -> Form {
    Form(.value(.time, range: range)) { ($0.number ?? 0).clamped(to: range) }
  }
}

extension Form<Int> {
  package static func count(in range: ClosedRange<Double>) -> Form {
    Form<Double>.number(in: range).map { Int($0.rounded()) }
  }
}

extension Form<Bool> {
  package static var bool: Form { Form(.value(.bool)) { $0 == .bool(true) } }
}

extension Form<String> {
  package static var string: Form { Form(.value(.string)) { $0.text } }
  package static var file: Form { Form(.file) { $0.text } }
}

extension Form<Color> {
  package static var color: Form { Form(.value(.color)) { $0.color ?? .clear } }
}

extension Form<Point> {
  package static var point: Form { Form(.value(.point)) { bounded($0.point ?? .zero) } }

  /// One number for both axes, or a point.
  package static var numberOrPoint: Form {
    Form(.either(.value(.number), .value(.point))) {
      bounded($0.point ?? Point(x: $0.number ?? 0, y: $0.number ?? 0))
    }
  }

  private static func bounded(_ point: Point) -> Point {
    Point(x: point.x.clamped(to: .unbounded), y: point.y.clamped(to: .unbounded))
  }
}

extension Form<Value> {
  package static var anyValue: Form { Form(.value(.any)) { $0 } }
  package static var identifier: Form { Form(.identifier) { $0 } }

  /// A mapping with any keys, whose bare words are text.
  package static var record: Form { Form(.value(.record([:]))) { $0 } }

  static func custom(_ spelling: String) -> Form { Form(.custom(spelling)) { $0 } }
}

extension Form<Arguments> {
  package static func record(_ parameters: [any AnyParameter]) -> Form {
    let descriptors = parameters.map(\.descriptor)
    return Form(.record(descriptors)) { value in
      value.record.map { Arguments(descriptors, values: $0.values) } ?? Arguments()
    }
  }
}

extension Form<Animation> {
  package static var animation: Form { Form(.animation) { $0.unwrapped() ?? .none } }
}

extension Form<Transition> {
  package static var transition: Form { Form(.transition) { $0.unwrapped() ?? Transition() } }
}

extension Form<[ViewTemplate]> {
  package static var views: Form { Form(.views) { $0.unwrapped() ?? [] } }
}

extension Form<[ElementTemplate]> {
  package static func modifiers(binding names: [(name: String, variable: Variable, type: ValueType)]) -> Form {
    Form(.modifiers(binding: names)) { $0.unwrapped() ?? [] }
  }
}
