import FlipbookCore
import FlipbookExpression

/// When a parameter is read, which decides what it may depend on.
package enum Stage: Sendable {
  /// Before the first frame: it may read params and loop variables only.
  case constant
  /// When the state changes: it may read state too.
  case state
  /// When the view tree is built: it may read the clock too.
  case structure
  /// Like `structure`, and it decides sizes. The rectangles that result are animated, not the value.
  case layout
  /// After layout: it may read geometry too, and changes of state interpolate it.
  case paint

  var allowed: Dependencies {
    switch self {
    case .constant: .duration
    case .state: [.duration, .state]
    case .structure, .layout: [.duration, .state, .clock]
    case .paint: [.duration, .state, .clock, .geometry, .anchors]
    }
  }
}

/// How a parameter is spelled in a scene.
package indirect enum ParameterType: Sendable {
  /// A literal, an expression or keyframes. Only a range that ends at infinity lets a value be infinite.
  case value(ValueType, range: ClosedRange<Double>? = nil)
  /// An expression, or else a plain word.
  case identifier
  /// A path, relative to the file that names it.
  case file
  case list(ParameterType)
  case tuple([ParameterType])
  /// Written like an element's parameters.
  case record([ParameterDescriptor])
  /// A mapping whose keys are the user's own.
  case dictionary(ParameterType)
  case either(ParameterType, ParameterType)
  case style, shape, animation, transition
  /// One view or a list of them.
  case views
  case viewsOrStyle
  /// A list of modifiers, in which these names are bound.
  case modifiers(binding: [(name: String, variable: Variable, type: ValueType)])
  /// Read by the element itself; the text says how it is written.
  case custom(String)
}

package final class ParameterDescriptor: Sendable {
  package enum Fallback: Sendable {
    case required, optional
    /// As it would be written in a scene.
    case text(String)
  }

  /// How the checker reads it, where its type does not say all.
  package enum Reading: Sendable {
    case plain
    /// Text in another language, whose braces and backslashes are its own.
    case verbatim
    /// Verbatim, and no backslash in it is meant for YAML.
    case latex
    /// Text in it names a tagged view.
    case tag
    case parts(PartList)
    /// It gives the rows that this element's `eachRow` parameters go through, and those of the mappings inside it.
    case rows(RowSource)
    case eachRow(RowReading)
    /// No scene writes it: the element's `derive` does.
    case derived
  }

  package typealias Validation = @Sendable (Value, Assets) throws -> Void

  package let name: String
  package let type: ParameterType
  package let fallback: Fallback
  package let stage: Stage
  package let summary: String
  /// Runs while checking if the value is known by then.
  let validation: Validation?
  let reading: Reading

  init(
    _ name: String, _ type: ParameterType, _ fallback: Fallback, stage: Stage, summary: String = "",
    reading: Reading = .plain, validation: Validation? = nil
  ) {
    self.reading = reading
    self.name = name
    self.type = type
    self.fallback = fallback
    self.stage = stage
    self.summary = summary
    self.validation = validation
  }
}

extension ParameterDescriptor {
  package var isWritten: Bool { if case .derived = reading { false } else { true } }
}

package protocol AnyParameter: Sendable {
  var descriptor: ParameterDescriptor { get }
}

/// A parameter, with the Swift type that its element reads it as.
package struct Parameter<Content>: AnyParameter {
  package let descriptor: ParameterDescriptor
  let read: @Sendable (Value) -> Content

  /// It is required unless it has a default or an optional form.
  package init(
    _ name: String, _ form: Form<Content>, default text: String? = nil, stage: Stage = .paint, _ summary: String,
    reading: ParameterDescriptor.Reading = .plain, validation: ParameterDescriptor.Validation? = nil
  ) {
    descriptor = ParameterDescriptor(
      name, form.type, text.map { .text($0) } ?? (form.isOptional ? .optional : .required), stage: stage,
      summary: summary, reading: reading, validation: validation)
    read = form.read
  }
}

/// The values of an element's parameters.
package struct Arguments: Sendable {
  private let parameters: [ParameterDescriptor]
  package var values: [Value]

  package init(_ parameters: [ParameterDescriptor] = [], values: [Value] = []) {
    self.parameters = parameters
    self.values = values
  }

  /// A parameter that the element does not declare reads as left out.
  package subscript<Content>(parameter: Parameter<Content>) -> Content {
    parameter.read(value(of: parameter.descriptor))
  }

  /// Kept out of the subscript, since generic code is slow when another module calls it.
  private func value(of parameter: ParameterDescriptor) -> Value {
    parameters.firstIndex { $0 === parameter }.map { values[$0] } ?? .none
  }
}

/// A style or a shape with its arguments.
package struct ElementValue: Sendable {
  package let element: any Element
  package let arguments: Arguments

  package init?(_ value: Value) {
    guard let record = value.record, let entry = record.tag as? Registry.Entry else { return nil }
    element = entry.element
    arguments = Arguments(entry.declaration.parameters, values: record.values)
  }
}

extension Arguments {
  /// Only the wanted terms are evaluated, and the other arguments are missing.
  init(
    _ parameters: [ParameterDescriptor], terms: [Term], in scope: Scope, _ evaluation: Evaluation,
    where isWanted: (ParameterDescriptor) -> Bool
  ) throws {
    let values = try zip(parameters, terms).map { isWanted($0) ? try $1.value(in: scope, evaluation) : .none }
    self.init(parameters, values: values)
  }
}
