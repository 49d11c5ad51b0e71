import FlipbookAssets
import FlipbookCore

struct Declaration {
  let name: String
  let value: String
  var isImportant: Bool = false

  static func all(in block: String) -> [Declaration] {
    block.withoutComments.pieces(separatedBy: ";").compactMap { text in
      guard let colon = text.utf8.firstIndex(of: UInt8(ascii: ":")) else { return nil }
      var value = text[colon...].dropFirst().trimmed
      let isImportant = value.hasSuffix("important") && value.dropLast(9).trimmed.hasSuffix("!")
      if isImportant { value = value.dropLast(9).trimmed.dropLast().trimmed }
      let name = text[..<colon].trimmed
      return Declaration(name: name.hasPrefix("--") ? name : name.lowercased(), value: value, isImportant: isImportant)
    }
  }
}

/// The rules of all `<style>` elements, for a light screen.
struct StyleSheet {
  private typealias Rule = (selector: Selector, order: Int, declarations: [Declaration])

  /// By `Selector.key`.
  private var rules: [String?: [Rule]] = [:]
  private var count: Int = 0
  private(set) var imports: [String] = []
  private(set) var embeddedFamilies: Set<String> = []
  private(set) var animationNames: Set<String> = []
  /// Conditions that cannot be told, such as a width.
  private(set) var openConditions: [String] = []
  /// Those that browsers match, and this does not.
  private(set) var unreadSelectors: [String] = []

  mutating func add(_ text: String, depth: Int = 0) {
    var rest = text.withoutComments.utf8[...]
    while !rest.isEmpty, depth < 8 {
      let (head, body) = Self.nextRule(in: &rest)
      guard head.hasPrefix("@") else {
        let declarations = Declaration.all(in: body)
        if head.contains(":has(") { unreadSelectors.append(head) }
        for selector in head.pieces(separatedBy: ",").compactMap({ Selector($0) }) {
          rules[selector.key, default: []].append((selector, count, declarations))
        }
        count += 1
        continue
      }
      let name = head.dropFirst().prefix { $0.isLetter || $0 == "-" }
      let argument = head[name.endIndex...].trimmed
      switch name {
      case "import": imports.append(argument.url ?? argument.unquoted)
      case "keyframes", "-webkit-keyframes": animationNames.insert(argument)
      case "font-face":
        embeddedFamilies.formUnion(Declaration.all(in: body).filter { $0.name == "font-family" }.map(\.value.unquoted))
      case "media": if holds(argument) { add(body, depth: depth + 1) }
      case "layer", "supports": if !argument.hasPrefix("not") { add(body, depth: depth + 1) }
      default: break
      }
    }
  }

  private mutating func holds(_ query: String) -> Bool {
    query.lowercased().pieces(separatedBy: ",").contains { choice in
      choice.pieces(separatedBy: " ").allSatisfy { word in
        if ["only", "and", "all", "screen"].contains(word) || word.contains("light") || word.contains("no-preference") {
          return true
        }
        if word.contains("width") || word.contains("height") { openConditions.append(query) }
        return false
      }
    }
  }

  private static func nextRule(in rest: inout Substring.UTF8View) -> (head: String, body: String) {
    var (depth, quote, open) = (0, UInt8?.none, Substring.Index?.none)
    let end =
      rest.indices.first { index in
        guard case let byte = rest[index], quote == nil else {
          if rest[index] == quote { quote = nil }
          return false
        }
        switch Unicode.Scalar(byte) {
        case "\"", "'": quote = byte
        case "(": depth += 1
        case ")": depth -= 1
        case "{": (depth, open) = (depth + 1, open ?? index)
        case "}":
          depth -= 1
          return depth <= 0
        case ";": return depth <= 0
        default: break
        }
        return false
      } ?? rest.endIndex
    defer { rest = rest[end...].dropFirst() }
    return (Substring(rest[..<(open ?? end)]).trimmed, String(Substring(rest[(open ?? end)..<end].dropFirst())))
  }

  /// With those of its `style`, from the weakest to the strongest.
  func declarations(of index: Int, in document: MarkupDocument, steps: inout Int) -> [Declaration] {
    let element = document[index]
    let keys: [String?] = rules.isEmpty ? [] : ([element.name] + element.partNames).withoutRepeats + [nil]
    let matched = keys.flatMap { rules[$0] ?? [] }.filter { $0.selector.matches(index, in: document, steps: &steps) }
    let all =
      matched.sorted { ($0.selector.specificity, $0.order) < ($1.selector.specificity, $1.order) }.flatMap(
        \.declarations)
      + (element.attributes["style"].map(Declaration.all) ?? [])
    return all.filter { !$0.isImportant } + all.filter(\.isImportant)
  }
}

extension MarkupDocument.Element {
  /// Its id and its classes.
  var partNames: [String] {
    (attributes["id"].map { [$0] } ?? []) + (attributes["class"]?.pieces(separatedBy: " ") ?? [])
  }
}

extension String {
  fileprivate var withoutComments: String {
    guard utf8.contains(UInt8(ascii: "*")) else { return self }
    var (kept, rest) = ("", self[...])
    while let start = rest.firstRange(of: "/*") {
      kept += rest[..<start.lowerBound]
      rest = rest[(rest[start.upperBound...].firstRange(of: "*/")?.upperBound ?? endIndex)...]
    }
    return kept + rest
  }
}
