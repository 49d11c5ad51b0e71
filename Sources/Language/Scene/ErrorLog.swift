import FlipbookCore
import FlipbookExpression
import Synchronization

/// The errors that show while a scene runs: for each place and rule, the earliest.
package final class ErrorLog: Sendable {
  package typealias Entry = (error: Diagnostic, time: Double)

  private let earliest: Mutex<[Diagnostic.Site: Entry]> = Mutex([:])

  package init() {}

  package var entries: [Entry] { earliest.withLock { Array($0.values) } }

  package func record(_ error: Diagnostic, at time: Double) {
    earliest.withLock { if time < $0[error.site]?.time ?? .infinity { $0[error.site] = (error, time) } }
  }

  func tolerating(_ term: Term, for parameter: ParameterDescriptor) -> Term {
    guard !term.isClosed, let substitute = Self.substitute(of: term.type, for: parameter) else { return term }
    return Term(term.type, at: term.span, inputs: [term]) { scope, evaluation in
      do { return try term.value(in: scope, evaluation) } catch let error as Diagnostic where error.rule != "limit" {
        self.record(error, at: evaluation.time)
        return substitute
      }
    }
  }

  /// A value that brings no error of its own; `nil` if none is sure to, as for a file's name.
  private static func substitute(of type: ValueType, for parameter: ParameterDescriptor) -> Value? {
    if case .file = parameter.type { return nil }
    guard parameter.validation == nil, parameter.stage != .constant else { return nil }
    return switch type {
    case .number, .time, .angle: .number(1)
    case .bool: .bool(false)
    case .string: .string("")
    case .color: .color(.clear)
    case .point: .point(Point(x: 1, y: 1))
    case .choice(let names): names.first.map(Value.string)
    case .date, .list, .record, .any: nil
    }
  }
}

extension Diagnostic {
  /// What stays the same when an error shows again with other values.
  package struct Site: Hashable, Sendable {
    fileprivate let span: SourceSpan?
    fileprivate let rule: String
  }

  package var site: Site { Site(span: span, rule: rule) }
}
