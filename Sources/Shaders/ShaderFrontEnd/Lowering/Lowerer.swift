import FlipbookCore
import FlipbookShaderIR

/// Checks the types of a function while writing its IR, with every call inlined. A body is checked anew for each
/// call, which is all that templates, `auto` and lambdas need.
final class Lowerer {
  /// A place that `break`, `continue` or `return` leaves through.
  final class Exit {
    let label: Int
    var isUsed: Bool = false

    init(_ label: Int) { self.label = label }
  }

  /// The call being inlined.
  struct Frame {
    /// `nil` until a `return` settles an `auto`.
    var resultType: ShaderType?
    var result: Operand?
    var returnExit: Exit?
    var breakExit: Exit?
    var continueExit: Exit?
  }

  let ir: Emitter = Emitter()
  let dialect: Dialect
  /// The units that prototypes are linked with.
  let units: [TranslationUnit]
  var scope: ShaderScope
  /// What an error is blamed on.
  var span: SourceSpan
  var frame: Frame = Frame()
  /// The functions being inlined, with their arguments if they are templates.
  var callStack: [(function: FunctionSyntax, instance: String)] = []
  /// `nil` while the value is being worked out.
  var globals: [ObjectIdentifier: Result<Operand, Diagnostic>?] = [:]
  /// Set inside a `vertex`, `fragment` or `kernel` function.
  var stage: StageEffects?
  private(set) var errors: [Diagnostic] = []
  private var depth: Int = 0

  init(in unit: TranslationUnit, linkedWith units: [TranslationUnit], at span: SourceSpan) {
    dialect = unit.dialect
    scope = unit.scope
    self.span = span
    self.units = unit.dialect == .metal ? units.filter { $0.dialect == .metal } : []
  }

  /// Runs `body` with errors blamed on `place`. All recursion passes through here, so the limits are kept here.
  func at<Value>(_ place: SourceSpan, _ body: () throws -> Value) throws -> Value {
    let outer = span
    span = place
    depth = depth + 1
    defer {
      span = outer
      depth = depth - 1
    }
    ir.work += 1
    guard depth <= 2 * Limit.shaderNesting.most else {
      throw Diagnostic.limit(
        "calls, types and expressions nest more than \(2 * Limit.shaderNesting.most) deep",
        hint: "look for something that is defined by way of itself", at: span)
    }
    guard ir.work <= Limit.shaderOperations.most else {
      throw Diagnostic.limit(
        "with every call inlined, the shader passes the limit of \(Limit.shaderOperations)",
        hint: "use a loop in place of repeated calls", at: span)
    }
    let value = try body()
    guard ir.writtenScalars <= Limit.shaderWrittenNumbers.most else {
      throw Diagnostic.limit(
        "the arrays that one pixel writes to pass the limit of \(Limit.shaderWrittenNumbers)",
        hint: "make them smaller, or pass large tables as arguments; each call of a function counts", at: span)
    }
    return value
  }

  func within<Value>(_ inner: ShaderScope, _ body: () throws -> Value) rethrows -> Value {
    let outer = scope
    scope = inner
    defer { scope = outer }
    return try body()
  }

  /// Notes an error and carries on, so that one run finds many. Passing a limit ends the run.
  func recovering(_ body: () throws -> Void) throws {
    do {
      try body()
    } catch let error as Diagnostic where !error.isLimit && errors.count < Patience.errors {
      if !errors.contains(error) { errors.append(error) }
    }
  }

  /// The outermost call: `nil` if anything in it was at error.
  func checking<Value>(_ body: () throws -> Value) -> Value? {
    do {
      let value = try body()
      return errors.isEmpty ? value : nil
    } catch {
      errors = (errors + [Diagnostic(caught: error)]).withoutRepeats
      return nil
    }
  }

  func quoted(_ type: ShaderType) -> String { "`\(type.name(in: dialect))`" }

  func listed(_ types: [ShaderType]) -> String {
    "(" + types.map { $0.name(in: dialect) }.joined(separator: ", ") + ")"
  }

  func typeError(_ message: String, hint: String) -> Diagnostic { .type(message, hint: hint, at: span) }

  func constantInteger(_ expression: ShaderExpression, for purpose: String) throws -> Int {
    let (_, known) = try ir.capture { () -> UInt32? in
      let operand = try value(of: expression)
      guard let type = operand.type.numeric, type.isScalar, !type.scalar.isReal else { return nil }
      return ir.bits(of: ir.scalars(of: operand)[0])
    }
    if let known { return Int(Int32(bitPattern: known)) }
    throw Diagnostic.type(
      "\(purpose) must be a constant whole number", hint: "use a number, a macro or a `const int`", at: expression.span)
  }

  func check(assertion: ShaderExpression) throws {
    guard try constantInteger(assertion, for: "a `static_assert`") == 0 else { return }
    throw Diagnostic.type("this `static_assert` fails", hint: "the file itself asks for this check", at: assertion.span)
  }
}
