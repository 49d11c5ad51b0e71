import FlipbookCore
import Testing

@Test func skewingKeepsTheAreaAndShiftsTheCentreByTheTangent() throws {
  let ink = try Stage(box("a", 40, 40, more: "{skewEffect: {x: 30, anchor: bottom}}")).frame().ink
  let shift: Double = 20 * tan(Double.pi / 6)
  #expect(isClose([ink.area / 40, ink.x - shift, ink.y], [40, 100, 50], within: 0.05))
}
