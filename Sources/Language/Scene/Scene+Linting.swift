import FlipbookCore
import FlipbookExpression
import Synchronization

extension Scene {
  /// The faults of a file that holds only definitions, for `import`; `nil` for any other file.
  package static func checkLibrary(_ file: SourceFile, registry: Registry, options: SceneOptions) -> [Diagnostic]? {
    let checker = Checker(registry: registry, options: options)
    return checker.attempt { try checker.checkLibrary(in: file) } == true ? checker.diagnostics : nil
  }

  /// What a file silences, as far as that can be made out, however faulty the file is.
  package static func exemptions(in file: SourceFile, registry: Registry, options: SceneOptions) -> [Exemption] {
    let checker = Checker(registry: registry, options: options)
    checker.attempt { try checker.scene(in: file) }
    return checker.exemptions
  }

  /// A faulty scene without its faulty views, to search for more faults, never to draw. A value that fails in a frame
  /// goes to `log`, and the frame carries on.
  package static func salvage(_ file: SourceFile, registry: Registry, options: SceneOptions, log: FaultLog) -> Scene? {
    let checker = Checker(registry: registry, options: options)
    checker.faultLog = log
    return checker.attempt { try checker.scene(in: file) }
  }
}

/// The faults that show while a scene runs: for each place and rule, the earliest.
package final class FaultLog: Sendable {
  package typealias Entry = (fault: Diagnostic, time: Double)

  private let earliest: Mutex<[Diagnostic.Site: Entry]> = Mutex([:])

  package init() {}

  package var entries: [Entry] { earliest.withLock { Array($0.values) } }

  package func record(_ fault: Diagnostic, at time: Double) {
    earliest.withLock { if time < $0[fault.site]?.time ?? .infinity { $0[fault.site] = (fault, time) } }
  }

  func tolerating(_ term: Term, for parameter: ParameterDescriptor) -> Term {
    guard !term.isClosed, let substitute = Self.substitute(of: term.type, for: parameter) else { return term }
    return Term(term.type, at: term.span, inputs: [term]) { scope, evaluation in
      do { return try term.value(in: scope, evaluation) } catch let fault as Diagnostic where fault.rule != "limit" {
        self.record(fault, at: evaluation.time)
        return substitute
      }
    }
  }

  /// A value that brings no fault of its own; `nil` if none is sure to, as for a file's name.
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
    case .list, .record, .any: nil
    }
  }
}

extension Diagnostic {
  /// What stays the same when a fault shows again with other values.
  package struct Site: Hashable, Sendable {
    fileprivate let span: SourceSpan?
    fileprivate let rule: String
  }

  package var site: Site { Site(span: span, rule: rule) }
}
