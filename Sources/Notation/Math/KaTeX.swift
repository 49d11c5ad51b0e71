import FlipbookAssets
import FlipbookCore

/// Parses and sets LaTeX. What it gives is nested boxes, written as HTML, with every kern and shift worked out.
enum KaTeX {
  private static let recent: LRUCache<Digest, Result<MathElement, any Error>> = LRUCache(budget: 1 << 20)

  /// It gives markup, or where and what the fault is. The commands that need trust are those that load or link.
  private static let typesetter: String = """
    function typeset(formula, displayMode) {
      const refuse = command => { throw new katex.ParseError(command + ' is not supported') };
      const macros = {'\\\\edef': () => refuse('\\\\edef'), '\\\\xdef': () => refuse('\\\\xdef'), '\\\\label': '\\\\@firstoftwo{}'};
      try {
        return katex.renderToString(formula, {
          displayMode, macros, output: 'html', strict: 'ignore', maxExpand: 20000, maxSize: 1000,
          trust: use => refuse(use.command)});
      } catch (error) {
        if (error instanceof RangeError) return '0 it is nested too deeply, or a macro never ends';
        const message = error.message.replace(/^KaTeX parse error: /, '').replace(/ at (position \\d+|end of input): [^]*/, '');
        const at = error.position === undefined ? formula.length : error.position;
        return Array.from(formula.slice(0, at)).length + ' ' + message;
      }
    }
    """

  static func boxes(of formula: String, isDisplay: Bool) throws -> MathElement {
    guard formula.utf8.count <= Limit.formulaBytes.most else {
      throw Limit.formulaBytes.passed(by: "the formula", hint: "split it")
    }
    let scalars = Array(formula.unicodeScalars)
    if let place = scalars.indices.dropFirst().first(where: {
      scalars[$0] == "%" && ("0"..."9").contains(scalars[$0 - 1])
    }) {
      var error = Diagnostic(
        rule: "bad-formula", "in the formula, `%` starts a comment and hides the rest of the line",
        hint: "write `\\%` for the sign")
      error.range = place..<place + 1
      throw error
    }
    let key = Digest().adding(formula).adding(isDisplay ? 1 : 0)
    return try recent.value(for: key, costing: 50 + formula.utf8.count) {
      Result {
        let answer = try ScriptEngine.run("typeset(\(JSON.string(formula).text), \(isDisplay))", in: "KaTeX") {
          [
            "var self = globalThis",
            try ScriptEngine.script(at: "/usr/share/javascript/katex/katex.min.js", from: "libjs-katex"), typesetter,
          ]
        }
        guard answer.hasPrefix("<") else { throw fault(answer, in: formula) }
        return try MathElement(markup: answer)
      }
    }.get()
  }

  private static func fault(_ answer: String, in formula: String) -> Diagnostic {
    let scalars = Array(formula.unicodeScalars)
    let digits = answer.prefix(while: \.isNumber)
    var message = answer.dropFirst(digits.count).trimmed
    func command(at start: Int) -> Range<Int> {
      start..<scalars[(start + 1)...].prefix { $0.isASCII && $0.properties.isAlphabetic }.endIndex
    }
    var place = min(Int(digits) ?? 0, scalars.count)
    // Where KaTeX names no place, its message may name the command.
    let named = message.split { $0 == " " || $0 == "'" }.first { $0.hasPrefix("\\") }
    if place == scalars.count, let found = named.flatMap({ scalars.firstRange(of: $0.unicodeScalars) }) {
      place = found.lowerBound
    }
    let nearest = scalars.prefix(place + 1).lastIndex(of: "\\").map(command)
    var hint = "KaTeX's list of supported functions says what can be written"
    if message.hasPrefix("Undefined control sequence: ") {
      message = "there is no command `\(message.dropFirst("Undefined control sequence: ".count))`"
    } else {
      message = message.prefix(1).lowercased() + message.dropFirst().prefix(200).replacing("'EOF'", with: "the end")
      if named == nil, let nearest { message += ", after `\(String(scalars: scalars[nearest]))`" }
      if message.contains("'$'") { hint = "leave out the `$` around it, and write `\\$` for a dollar sign" }
      if message.contains("'}'") { hint = "each `{` needs its `}`, and each command its arguments" }
    }
    var error = Diagnostic(rule: "bad-formula", "in the formula, \(message)", hint: hint)
    error.range = place == scalars.count ? nearest : nearest?.lowerBound == place ? nearest : place..<place + 1
    return error
  }
}
