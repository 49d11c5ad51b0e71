import FlipbookAssets
import FlipbookCore

/// A CSS selector. One with a state, such as `:hover`, matches nothing.
struct Selector {
  private enum Test {
    case name(String)
    case attribute(String, relation: Character?, value: String)
    case position(step: Int, offset: Int, fromEnd: Bool, isOfType: Bool)
    case any([Selector], isNegated: Bool)
    case root, never
  }

  /// From the right. Each combinator leads to the next.
  private var compounds: [(tests: [Test], combinator: Character)] = []
  private(set) var specificity: Int = 0

  /// A word that an element must have as its name, id or class to match.
  var key: String? {
    for test in compounds[0].tests.reversed() {
      if case .attribute("id", "=", let word) = test { return word }
      if case .attribute("class", "~", let word) = test { return word }
      if case .name(let word) = test { return word }
    }
    return nil
  }

  init?(_ text: String, depth: Int = 0) {
    guard depth < 8 else { return nil }
    var (rest, tests, combinator) = (text[...], [Test](), Character(" "))
    func word() -> String {
      var word = ""
      while let next = rest.first, next.isLetter || next.isNumber || "-_\\".contains(next) {
        if next == "\\" { rest.removeFirst() }
        word += rest.popFirst().map(String.init) ?? ""
      }
      return word
    }
    func enclosed(by open: Character, _ close: Character) -> String {
      var level = 0
      let inside = rest.dropFirst().prefix {
        level += $0 == open ? 1 : $0 == close ? -1 : 0
        return level >= 0
      }
      rest = rest[inside.endIndex...].dropFirst()
      return String(inside)
    }
    while let next = rest.first {
      switch next {
      case "*":
        rest.removeFirst()
        tests.append(.any([], isNegated: true))
      case "#", ".":
        rest.removeFirst()
        tests.append(.attribute(next == "#" ? "id" : "class", relation: next == "#" ? "=" : "~", value: word()))
        specificity += next == "#" ? 1 << 20 : 1 << 10
      case "[":
        let sides = enclosed(by: "[", "]").split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        let mark = sides[0].last.flatMap { "~|^$*".contains($0) ? $0 : nil }
        tests.append(
          .attribute(
            sides[0].dropLast(mark == nil ? 0 : 1).trimmed, relation: sides.count == 2 ? mark ?? "=" : nil,
            value: sides[sides.count - 1].unquoted))
        specificity += 1 << 10
      case ":":
        rest.removeFirst()
        let name = word()
        let test = Self.test(pseudoClass: name, rest.first == "(" ? enclosed(by: "(", ")") : "", depth: depth)
        tests.append(test)
        if case .any(let inner, _) = test {
          specificity += name == "where" ? 0 : inner.map(\.specificity).max() ?? 0
        } else {
          specificity += 1 << 10
        }
      case _ where next.isWhitespace || ">+~".contains(next):
        let marks = rest.prefix { $0.isWhitespace || ">+~".contains($0) }
        rest = rest[marks.endIndex...]
        compounds.insert((tests, combinator), at: 0)
        (tests, combinator) = ([], marks.first { !$0.isWhitespace } ?? " ")
      default:
        guard case let name = word(), !name.isEmpty else { return nil }
        tests.append(.name(name))
        specificity += 1
      }
    }
    compounds.insert((tests, combinator), at: 0)
    guard compounds.count <= 32, compounds.allSatisfy({ !$0.tests.isEmpty }) else { return nil }
  }

  private static func test(pseudoClass name: String, _ argument: String, depth: Int) -> Test {
    if ["not", "is", "where"].contains(name) {
      return .any(
        argument.pieces(separatedBy: ",").compactMap { Selector($0, depth: depth + 1) }, isNegated: name == "not")
    }
    guard name.hasSuffix("-child") || name.hasSuffix("-of-type") else { return name == "root" ? .root : .never }
    let formula = name.hasPrefix("nth") ? ["odd": "2n+1", "even": "2n"][argument.trimmed] ?? argument : "1"
    let terms = formula.filter { !$0.isWhitespace }.split(separator: "n", omittingEmptySubsequences: false)
    let step = terms.count == 2 ? Int32(terms[0]) ?? (terms[0] == "-" ? -1 : 1) : 0
    let first = Test.position(
      step: Int(step), offset: Int(terms.last.flatMap { Int32($0) } ?? 0), fromEnd: name.contains("last"),
      isOfType: name.hasSuffix("type"))
    return name.hasPrefix("only")
      ? Selector(":first\(name.dropFirst(4)):last\(name.dropFirst(4))").map { .any([$0], isNegated: false) } ?? .never
      : first
  }

  /// `steps` counts the elements tried, so that a caller can bound the work.
  func matches(_ index: Int, in document: MarkupDocument, steps: inout Int, from place: Int = 0) -> Bool {
    steps += 1
    guard steps < Limit.steps.most, compounds[place].tests.allSatisfy({ Self.passes($0, index, document, &steps) })
    else { return false }
    guard place + 1 < compounds.count else { return true }
    let combinator = compounds[place].combinator
    func step(from index: Int) -> Int? {
      combinator == "+" || combinator == "~" ? document[index].previous : document[index].parent
    }
    var other = step(from: index)
    while let candidate = other {
      if matches(candidate, in: document, steps: &steps, from: place + 1) { return true }
      other = combinator == ">" || combinator == "+" ? nil : step(from: candidate)
    }
    return false
  }

  private static func passes(_ test: Test, _ index: Int, _ document: MarkupDocument, _ steps: inout Int) -> Bool {
    let element = document[index]
    switch test {
    case .name(let name): return element.name == name
    case .root: return element.parent == nil
    case .never: return false
    case .any(let selectors, let isNegated):
      return selectors.contains { $0.matches(index, in: document, steps: &steps) } != isNegated
    case .attribute(let name, let relation, let value):
      guard let own = element.attributes[name] else { return false }
      switch relation {
      case "=": return own == value
      case "~": return own.utf8.split { $0 <= 32 }.contains { $0.elementsEqual(value.utf8) }
      case "|": return own == value || own.hasPrefix(value + "-")
      case "^": return own.hasPrefix(value)
      case "$": return own.hasSuffix(value)
      case "*": return own.contains(value)
      default: return true
      }
    case .position(let step, let offset, let fromEnd, let isOfType):
      let family = element.parent.map { document[$0].children } ?? [index]
      let others =
        fromEnd ? family[family.partitionIndex { $0 > index }...] : family[..<family.partitionIndex { $0 >= index }]
      let counted = others.lazy.filter { isOfType ? document[$0].name == element.name : !document[$0].isText }
      let past =
        (step == 0 ? counted.prefix(max(0, offset)).reduce(0) { sum, _ in sum + 1 } : counted.count) + 1 - offset
      steps += step == 0 ? 0 : others.count / 16
      return step == 0 ? past == 0 : past % step == 0 && past / step >= 0
    }
  }
}
