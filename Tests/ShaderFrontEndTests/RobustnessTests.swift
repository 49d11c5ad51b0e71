import FlipbookCore
import FlipbookShaderFrontEnd
import Testing

struct RobustnessTests {
  private static func repeated(_ text: String) -> String { String(repeating: text, count: 5000) }

  private static func doubling(_ line: (Int) -> String) -> String { (1...40).map(line).joined(separator: "\n") }

  static let runaways: [String: String] = [
    "brackets": style("return \(repeated("("))x\(repeated(")"));"),
    "blocks": style("\(repeated("{"))\(repeated("}")) return x;"),
    "a long sum": style("return x\(repeated(" + x"));"),
    "signs": style("return \(repeated("- "))x;"),
    "comparisons that look like templates": style("float vec = 1; return \(repeated("vec < "))1;"),
    "casts that might be values": style("return \(String(repeating: "(float[", count: 60))1;"),
    "includes": style("return x;", after: "#include \"Test.metal\""),
    "macros": style(
      "return M40;", after: "#define M0 \(repeated("x "))\n" + doubling { "#define M\($0) M\($0 - 1) M\($0 - 1)" }),
    "pasting": style(
      "return \(String(repeating: "D(", count: 40))x\(String(repeating: ")", count: 40));",
      after: "#define G(a) a##a\n#define D(a) G(a)"),
    "calls": style(
      "f40(); return x;",
      after: "void f0() { float a[9999]; }\n" + doubling { "void f\($0)() { f\($0 - 1)(); f\($0 - 1)(); }" }),
    "templates": style("return f<1>();", after: "template <int N> float f() { return f<N + 1>(); }"),
    "arrays": style("float a[60000][60000]; return x;"),
    "written arrays": style("float a[9000], b[9000]; a[int(x)] = 1; b[int(x)] = 2; return a[1] + b[1];"),
    "structs": style(
      "S40 s; return x;", after: "struct S0 { float4 v; };\n" + doubling { "struct S\($0) { S\($0 - 1) a[4]; };" }),
  ]

  @Test(arguments: runaways.keys.sorted()) func runawaySourceMeetsALimit(name: String) throws {
    let library = compile(try #require(Self.runaways[name]))
    #expect(library.errors(ofEntryPointNamed: "test").last?.rule == "shader-limit")
  }

  /// Whatever a few slips make of a sound shader, it is either refused in a place or compiled to sound IR.
  @Test(arguments: 0..<UInt64(4)) func mutantsAreRefusedOrSound(seed: UInt64) throws {
    let samples =
      ExpressionTests.samples + StatementTests.samples + DeclarationTests.samples + PreprocessorTests.samples
    let sources =
      samples.map { ($0, "Test.metal", thrice) } + TransitionTests.samples.map { ($0, "test.glsl", transition) }
    var (random, survivors) = (SeededGenerator(seed: seed), 0)
    for _ in 0..<150 {
      let (sample, path, wrap) = sources[Int.random(in: sources.indices, using: &random)]
      let text =
        sample.declarations.isEmpty || Bool.random(using: &random)
        ? wrap(mutated(sample.body + " x = y + 1.0;", using: &random), sample.declarations)
        : wrap(sample.body, mutated(sample.declarations, using: &random))
      let library = compile(text, as: path)
      #expect(library.diagnostics.allSatisfy { $0.span != nil && $0.hint != nil }, "\(text)")
      #expect(library.faultyEntryPointNames.allSatisfy { !library.errors(ofEntryPointNamed: $0).isEmpty }, "\(text)")
      for entry in library.entryPoints {
        #expect(Verifier(try entry.program(as: entry.kind)).errors == [], "\(text)")
        survivors += 1
      }
    }
    #expect(survivors > 5)
  }

  private func mutated(_ source: String, using random: inout SeededGenerator) -> String {
    var pieces = source.matches(of: /\w+|\s+|./).map(\.output)
    for _ in 0..<Int.random(in: 1...3, using: &random) {
      let (place, other) = (
        Int.random(in: pieces.indices, using: &random), Int.random(in: pieces.indices, using: &random)
      )
      let words = pieces.indices.filter { pieces[$0].first?.isLetter == true }
      switch Int.random(in: 0..<6, using: &random) {
      case 0: pieces.remove(at: place)
      case 1: pieces.insert(pieces[other], at: place)
      case 2: pieces.swapAt(place, other)
      case 3: pieces.insert(contentsOf: Array(pieces[other...].prefix(8)), at: place)
      default: pieces[words[place % words.count]] = pieces[words[other % words.count]]
      }
    }
    return pieces.joined()
  }
}
