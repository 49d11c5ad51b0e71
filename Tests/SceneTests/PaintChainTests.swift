import FlipbookCore
import FlipbookElements
import FlipbookLayout
import FlipbookScene
import Testing

private let paintingExamples: [String] = Registry.standard.entries.compactMap {
  ($0.element as? any ViewBehavior)?.onlyPaints == true ? "{\($0.declaration.example)}" : nil
}

@Test(arguments: paintingExamples) func eachModifierThatSaysItOnlyPaintsDoes(example: String) throws {
  try expectSameAsViews([example], by: "word")
}

@Test(arguments: 0..<12) func modifiersThatOnlyPaintGiveThePictureThatViewsWould(seed: UInt64) throws {
  var random = SeededGenerator(seed: seed)
  let modifiers = (0..<4).map { _ in
    random.pick([
      "{offset: {x: 3 * index, y: 9 * progress}}", "{rotationEffect: {angle: 25 * index + 10, anchor: topLeading}}",
      "{scaleEffect: {x: 0.8, y: 1 + progress / 2, anchor: bottom}}", "{opacity: 0.4 + progress / 2}",
      "{blur: progress}",
    ])
  }
  try expectSameAsViews(modifiers, by: random.pick(["glyph", "word", "line"]))
}

/// A modifier that reads `size` makes the renderer build and lay out a view for each unit, which is the reference.
private func expectSameAsViews(_ modifiers: [String], by unit: String) throws {
  func frame(_ modifiers: [String]) throws -> Frame {
    let renderer = "{by: \(unit), progress: 0.6, modifiers: [\(modifiers.joined(separator: ", "))]}"
    return try Stage("{text: \"Tip top\\nday\", modifiers: [{textRenderer: \(renderer)}]}", canvas: "duration: 1")
      .frame(at: 0.5)
  }
  let direct = try frame(modifiers)
  #expect(direct.distance(to: try frame(modifiers + ["{offset: {x: 0 * size.width}}"])) <= 1)
  #expect(direct.distance(to: try frame([])) > 50)
}
