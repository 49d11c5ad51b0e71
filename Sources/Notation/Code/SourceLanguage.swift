import FlipbookCore
import FlipbookPlatform

/// A language that Prism can lex.
package struct SourceLanguage: Sendable {
  private static let folder: String = "/usr/share/nodejs/prismjs/"
  private static let plainNames: Set<String> = ["text", "plain", "plaintext", "txt", "none"]

  /// By its names and aliases: the grammars to load in order, of which its own is the last.
  private static let catalog: Result<[String: [String]], any Error> = Result {
    let listing = try ScriptEngine.run(
      """
      const all = components.languages, needs = id => [].concat(all[id].require || []).flatMap(needs).concat(id);
      Object.keys(all).filter(id => id != 'meta').flatMap(id => [id].concat(all[id].alias || [])
        .map(name => [name, ...new Set(needs(id))].join(' '))).join('\\n')
      """, in: "languages"
    ) { [try script("components.js")] }
    let rows = listing.split(separator: "\n").map { $0.split(separator: " ").map(String.init) }
    return Dictionary(rows.map { ($0[0], Array($0.dropFirst())) }) { first, _ in first }
  }

  /// Empty for plain text.
  private let grammars: [String]

  package static let plain: SourceLanguage = SourceLanguage(grammars: [])

  package var name: String { grammars.last ?? "text" }

  private init(grammars: [String]) { self.grammars = grammars }

  /// By its name or its files' extension, in any case; `nil` if there is none such.
  package init?(known written: String) throws {
    let name = written.lowercased()
    guard let grammars = Self.plainNames.contains(name) ? [] : try Self.catalog.get()[LanguageNames.other[name] ?? name]
    else { return nil }
    self.grammars = grammars
  }

  package init(named name: String) throws {
    guard let known = try SourceLanguage(known: name) else {
      let near = nearestSpelling(to: name, in: try Self.catalog.get().keys.sorted())
      throw Diagnostic(
        rule: "unknown-language", "there is no language `\(name.prefix(40))`",
        hint: near.map { "did you mean `\($0)`?" } ?? "write its name or its files' extension, or `text` for no colours"
      )
    }
    self = known
  }

  /// Plain text if the name does not tell.
  package init(ofFile path: String) throws {
    let parts = fileName(of: path).split(separator: ".").map(String.init)
    let whole =
      LanguageNames.files[parts.joined(separator: ".").lowercased()]
      ?? parts.first.flatMap { LanguageNames.files[$0.lowercased()] }
    let byExtension = parts.count > 1 && !Self.plainNames.contains(parts[parts.count - 1]) ? parts.last : nil
    self = try [byExtension, whole].compactMap { try $0.flatMap { try SourceLanguage(known: $0) } }.first ?? .plain
  }

  /// One for each UTF-16 unit of the text.
  package func kinds(in text: String) throws -> [SyntaxKind] {
    guard !grammars.isEmpty else { return Array(repeating: .text, count: text.utf16.count) }
    // A grammar changes those that are loaded beside it, so each language has a realm to itself.
    let letters = try ScriptEngine.run("lex(\(JSON.string(text).text), '\(name)')", in: "language " + name) {
      let embedded = name == "markup" ? ["css", "clike", "javascript"] : []
      return try (["core"] + grammars + embedded).map { try Self.script("components/prism-\($0).js") } + [Self.lexer]
    }
    guard letters.utf8.count == text.utf16.count else { return try Self.plain.kinds(in: text) }
    let all = SyntaxKind.allCases
    return letters.utf8.map { all[Int($0 - UInt8(ascii: "a"))] }
  }

  private static func script(_ name: String) throws -> String {
    try ScriptEngine.script(at: folder + name, from: "node-prismjs")
  }

  /// Gives a letter for each unit. A token whose names mean nothing to us is what the one around it is.
  private static var lexer: String {
    let letters = SyntaxKind.allCases.enumerated().flatMap { place, kind in
      kind.tokenNames.map {
        JSON.array([.string($0), .string(String(Unicode.Scalar(UInt8(ascii: "a") + UInt8(place))))])
      }
    }
    return """
      const letters = new Map(\(JSON.array(letters).text)), comment = letters.get('comment');
      function spell(token, letter) {
        if (typeof token == 'string') return letter.repeat(token.length);
        if (Array.isArray(token)) return token.map(part => spell(part, letter)).join('');
        const own = [token.type].concat(token.alias || []).map(name => letters.get(name)).find(Boolean);
        return spell(token.content, letter == comment ? letter : own || letter);
      }
      function lex(code, language) {
        const job = {code, language, grammar: Prism.languages[language] || {}};
        Prism.hooks.run('before-tokenize', job);
        job.tokens = Prism.tokenize(job.code, job.grammar);
        Prism.hooks.run('after-tokenize', job);
        return spell(job.tokens, 'a');
      }
      """
  }
}
