import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import Testing

@Test(arguments: ["drop", "animated(drop)", "'40 if drop > 0 else 0'"])
func aChangeOfStateAnimatesATextRenderersModifiers(offset: String) throws {
  let stage = try Stage(
    "{text: H, modifiers: [{textRenderer: {modifiers: [{offset: {y: \(offset)}}]}}]}", height: 200,
    canvas: "duration: 4",
    "state: {drop: 0}\ntimeline: [{at: 1, set: {drop: 40}, animation: {linear: 2}}]")
  let start = try stage.frame().ink.y
  for (time, moved) in [(1.0, 0.0), (1.5, 10), (2.5, 30), (3.5, 40)] {
    #expect(abs(try stage.frame(at: time).ink.y - start - moved) < 0.05, "at \(time) s")
  }
}
