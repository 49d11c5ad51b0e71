import FlipbookCore
import FlipbookPlatform
import Testing

/// A short run of each fuzzer, without coverage to guide it, and so the same every time.
struct SeededRunTests {
  @Test(arguments: TargetName.allCases) func mutantsAreRefusedOrSound(name: TargetName) throws {
    let count = [.scene: 60, .metal: 40, .glsl: 40][name] ?? 400
    let scratch = try Scratch()
    let accepted = try onDeepStack {
      let target = try name.target(in: scratch.root)
      let seeds = try target.seeds().filter { $0.utf8.count < 1500 }
      let mutator = Mutator(for: target, seeds: seeds)
      var random = SeededGenerator(seed: 1)
      return (0..<count).count { _ in
        let mutant = mutator.mutant(of: Array((seeds.randomElement(using: &random) ?? "").utf8), using: &random)
        do { return try target.accepts(mutant) } catch {
          Issue.record("\(error) in\n\(String(decoding: mutant, as: UTF8.self))")
          return false
        }
      }
    }
    // Otherwise the mutants would say nothing about the later phases, or about the earlier ones.
    #expect((2..<count).contains(accepted))
  }

  @Test func scenesStayInTheirFolder() throws {
    let scratch = try Scratch()
    try scratch.write("outside.csv", "a\n1\n")
    try scratch.write("files/inside.csv", "a\n1\n")
    let target = try SceneTarget(in: scratch.path("files"))
    let accepted = try ["inside.csv", "../outside.csv"].map { name in
      let source = "canvas: {width: 9, height: 9}\nparams: {rows: {file: \(name)}}\nbody: {text: '${rows}'}"
      return try onDeepStack { try target.accepts(Array(source.utf8)) }
    }
    #expect(accepted == [true, false])
  }
}
