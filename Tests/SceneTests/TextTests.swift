import FlipbookCore
import FlipbookDriver
import Testing

struct TextTests {
  private static let samples: [String] = [
    "Office AVATAR fjgy Ǻ", "مرحبا بالعالم 123 لا", "שָׁלוֹם (abc) עולם!", "नमस्ते क्षत्रिय कि", "สวัสดีชาวโลก น้ำ",
    "你好 こんにちは 한국", "👨‍👩‍👧‍👦 🇯🇵 👍🏽 ok",
  ]
  private static let rising: String = """
    [{offset: {y: 9 * (1 - progress)}}, {blur: 3 * (1 - progress)}, {scaleEffect: progress}, \
    {rotationEffect: 40 * (1 - progress)}, {opacity: progress}]
    """

  private func stage(_ text: String, _ modifiers: String, keys: String = "") throws -> Stage {
    try Stage("{text: '\(text)', modifiers: [\(modifiers)], \(keys)}", width: 120, height: 70)
  }

  @Test(arguments: samples, ["glyph", "word", "line"])
  func theLastFrameOfStaggeredTextIsPlainText(text: String, unit: String) throws {
    for style in ["", "{textStroke: {style: red, lineWidth: 2}}, {foregroundStyle: {linearGradient: [teal, blue]}}"] {
      let plain = try stage(text, style)
      let staggered = try stage(text, "{textRenderer: {by: \(unit), modifiers: \(Self.rising)}}, \(style)")
      try expectPicture(staggered.frame(at: 0.9), toMatch: plain.frame(), named: "staggered-\(unit)")
      #expect(try staggered.frame(at: 0).isFlat && staggered.frame(at: 0.3) != plain.frame())
      #expect(plain.compiled.takeWarnings().isEmpty)
    }
  }

  @Test(arguments: samples) func textAppearEndsWithoutAJump(text: String) throws {
    let arriving = try stage(text, "{transition: textAppear}", keys: "show: {at: 0, animation: {linear: 1}}")
    try expectPicture(arriving.frame(at: 0.999), toMatch: stage(text, "").frame(), named: "text-appear", levels: 3)
  }

  @Test(arguments: ["👨‍👩‍👧‍👦", "🇯🇵", "👍🏽", "क्षि", "น้ำ", "é"]) func aClusterIsOneUnit(cluster: String) throws {
    let first = try stage(cluster, "{textRenderer: {modifiers: [{opacity: 1 if index == 0 else 0}]}}")
    try expectPicture(first.frame(), toMatch: stage(cluster, "").frame(), named: "cluster")
  }

  @Test func theLanguageDecidesWhatTheTextCannot() throws {
    let frames = try ["zh-Hans", "zh-Hant", "ja"].map { try stage("骨直", "{font: 40}, {language: \($0)}").frame() }
    #expect(frames[0] != frames[1] && frames[1] != frames[2] && frames[2] != frames[0])
    #expect(try stage("OK שלום", "{language: he}").frame() == stage("\u{200F}OK שלום", "").frame())
  }

  @Test func koreanWrapsBetweenWords() throws {
    let broken = try Stage(#"{text: "안녕하세요\n반갑습니다", modifiers: [{font: 16}]}"#, width: 120, height: 70)
    #expect(try stage("안녕하세요 반갑습니다", "{font: 16}").frame() == broken.frame())
  }

  @Test func rightToLeftTextArrivesFromTheRight() throws {
    #expect(try stage("שלום עולם", "{textRenderer: {progress: 0.3}}").frame().ink.x > 70)
  }

  @Test(arguments: [
    "{opacity: 0.999}", "{blur: 0.01}", "compositingGroup", "{blendMode: multiply}", "{saturation: 0.5}",
    "{shadow: {radius: 2, color: white}}", "{rotation3DEffect: 0.001}",
    "{textRenderer: {modifiers: [{opacity: 0.999}, {blur: 0.01}]}}",
  ])
  func aLayerKeepsTheOverhang(modifier: String) throws {
    let font = "{font: {size: 32, design: serif, italic: true}}"
    let (layered, plain) = (try stage("fjgyǺf", "\(font), \(modifier)"), try stage("fjgyǺf", font))
    try expectPicture(layered.frame(), toMatch: plain.frame(), named: "overhang", levels: 40, strayPixels: 2)
  }

  @Test func enlargedTextIsAsSharpAsLargeText() throws {
    // A size that reads the clock is not rounded to pixels, so both baselines are in one place.
    func frame(size: Int, scale: Int) throws -> Frame {
      try Stage("{text: Ag, modifiers: [{font: {size: \(size) + 0 * time}}, {scaleEffect: \(scale)}]}", height: 160)
        .frame()
    }
    try expectPicture(frame(size: 12, scale: 10), toMatch: frame(size: 120, scale: 1), named: "sharpness", levels: 4)
  }

  @Test func whatChangedTextKeepsDoesNotDim() throws {
    let body =
      "{text: \"I ${'a' if on else 'bb'}\", modifiers: [{font: {size: 80}}, {frame: {width: 200, alignment: leading}}]}"
    let stage = try Stage(body, toggling(at: 1))
    let (before, halfway) = (try stage.frame(), try stage.frame(at: 1.5))
    #expect(before[10, 50] == [0, 0, 0] && halfway[10, 50] == [0, 0, 0] && before != halfway)
  }

  @Test func textThatLosesAllItsRoomFadesOut() throws {
    let stage = try Stage(
      "{text: Gone, modifiers: [{frame: {width: 0 if on else 90, height: 0 if on else 30}}]}", toggling(at: 0))
    #expect(try abs(stage.frame(at: 0.5).ink.area / stage.frame().ink.area - 0.5) < 0.02 && stage.frame(at: 1).isFlat)
  }

  @Test func aMissingGlyphIsReportedOnce() throws {
    let source = "canvas: {width: 9, height: 9, duration: 1}\nbody: {text: '\u{10FFF0} ${frame}'}"
    let errors = try CompiledScene.lint(SourceFile(path: "scene.yaml", text: source))
    #expect(errors.map(\.rule) == ["missing-glyph"] && errors[0].message.contains("U+10FFF0"))
  }

  @Test func aMissingFamilyIsReportedWithTheNearest() throws {
    let source = "canvas: {width: 9, height: 9}\nbody: {text: a, modifiers: [{font: {family: Intre}}]}"
    let error = try #require(CompiledScene.load(SourceFile(path: "scene.yaml", text: source)).diagnostics.first)
    #expect(error.message.contains("Intre") && error.hint?.contains("Inter") == true && error.span?.line == 2)
  }
}
