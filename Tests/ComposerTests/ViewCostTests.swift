import FlipbookCPU
import FlipbookCore
import FlipbookRenderTree
import Testing

struct ViewCostTests {
  private func picture(_ root: RenderNode) -> Picture {
    Picture(width: 64, height: 200, background: .black, root: root)
  }

  @Test(arguments: [1, 3]) func eachMarkedViewIsChargedOnce(threads: Int) throws {
    let composer = Composer(cacheBudget: 0, threads: threads)
    var frame = Frame(width: 64, height: 200)
    let inner = box(rect(0, 0, 64, 200)).marked(line: 2)
    try composer.render(
      picture(.group([RenderNode.blur(sigma: 3, inner).marked(line: 1), inner, Cards.opaque])), into: &frame)
    let costs = composer.takeViewCosts()
    #expect(costs.keys.map(\.span.line).sorted() == [1, 2])
    #expect(costs.values.allSatisfy { $0 >= 0 })
    try composer.render(picture(Cards.opaque), into: &frame)
    #expect(composer.takeViewCosts().isEmpty)
  }

  @Test func faultsPointAtTheInnermostMark() {
    var dashes = StrokeStyle(width: 1)
    dashes.dash = [1e-7]
    var random = RandomPictures(seed: 1)
    var field = random.field()
    (field.progress, field.stagger, field.particleSize, field.endScale, field.maximumCount) = (
      0.5, 0, 0.05, 1e6, 1 << 20
    )
    let faulty: [(rule: String, node: RenderNode)] = [
      ("too-many-dashes", .stroke(Path(rect(0, 0, 60, 60)), dashes, .color(.white))),
      ("too-many-particles", .particles(field, Cards.opaque)),
    ]
    for (rule, node) in faulty {
      let root = RenderNode.blur(sigma: 1, RenderNode.opacity(0.5, node.marked(line: 7)).marked(line: 3)).marked(
        line: 1)
      let error = #expect(throws: Diagnostic.self) { try render(root) }
      #expect(error?.rule == rule)
      #expect(error?.span?.line == 7)
    }
  }
}
