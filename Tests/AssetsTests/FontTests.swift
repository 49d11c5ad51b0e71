import FlipbookCore
import Testing

@testable import FlipbookAssets

struct FontTests {
  @Test func aSceneFontIsKnownOnlyToItsLibrary() throws {
    try withFile(barFont()) { file in
      let font = Font(20, family: "bar test")
      let fonts = try FontLibrary(fontFiles: [file])
      #expect(try FontLibrary.families(inFile: file) == ["Bar Test"])
      try fonts.check(font)
      #expect(fonts.metrics(of: font) == FontMetrics(ascent: 0.8, descent: 0.2, lineGap: 0.05))
      #expect(fonts.shape("x", font).drawing == fonts.shape("x").drawing)
      #expect(throws: Diagnostic.self) { try FontLibrary().check(font) }
    }
  }

  @Test(arguments: [(100, 0), (400, 0), (525, 0.05), (650, 0.1), (900, 0.2)])
  func aVariableFontHonoursWeight(weight: Int, growth: Double) throws {
    try withFile(barFont()) { file in
      let shaped = try FontLibrary(fontFiles: [file]).shape("I", Font(1, weight: weight, family: "Bar Test"))
      #expect(abs(shaped.width - 0.3 - growth) < 1e-4)
      #expect(isClose(shaped.outlines[0].bounds, Rect(x: 0.1, y: -0.7, width: 0.1 + growth, height: 0.7), within: 1e-4))
    }
  }

  @Test func aVariableFontsOwnItalicTakesAnyWeight() throws {
    try withFile(barFont(hasItalic: true)) { file throws in
      let font = Font(1, weight: 650, isItalic: true, family: "Bar Test")
      #expect(abs(try FontLibrary(fontFiles: [file]).shape("I", font).outlines[0].bounds.maxX - 0.35) < 1e-4)
    }
  }

  @Test func aMissingItalicIsSlanted() throws {
    try withFile(barFont()) { file in
      let shaped = try FontLibrary(fontFiles: [file]).shape("I", Font(1, isItalic: true, family: "Bar Test"))
      #expect(abs(shaped.outlines[0].bounds.maxX - 0.2 - 0.7 * tan(12 * Double.pi / 180)) < 1e-6)
    }
  }

  @Test func aMissingBoldIsThickened() throws {
    let fonts = try FontLibrary()
    let plain = fonts.shape("l", Font(1, family: "Quicksand Light"))
    let bold = fonts.shape("l", Font(1, weight: 700, family: "Quicksand Light"))
    #expect(abs(bold.outlines[0].bounds.width - plain.outlines[0].bounds.width - 0.03) < 0.002)
    #expect(abs(bold.width - plain.width - 0.03) < 1e-9)
  }

  @Test(arguments: [("Intre", "did you mean `Inter`?"), ("Nonesuch", "the nearest installed family is `")])
  func aMissingFamilyIsNamedWithTheNearest(family: String, hint: String) throws {
    let fonts = try FontLibrary()
    let error = try #require(throws: Diagnostic.self) { try fonts.check(Font(20, family: family)) }
    #expect(error.rule == "missing-font" && error.message.contains(family) && error.hint?.contains(hint) == true)
    #expect(fonts.shape("a", Font(20, family: family)).drawing == fonts.shape("a").drawing)
  }

  @Test func aMachineWithoutFontsIsToldWhatToInstall() {
    let catalog = FontCatalog(faces: [])
    let error = #expect(throws: Diagnostic.self) { try catalog.check(Font(20, design: .rounded)) }
    #expect(error?.hint?.contains("fonts-quicksand") == true)
    let request = TextRequest(spans: [.init(text: "a b", font: Font(20))])
    #expect(TextShaper.shape(request, with: FaceSelector(catalog: catalog)).missing == ["a", "b"])
  }

  @Test(arguments: [[], Array("plain text".utf8), Array(barFont().prefix(200))])
  func aFileThatIsNoFontIsRefused(bytes: [UInt8]) throws {
    let error = try withFile(bytes) { file in #expect(throws: Diagnostic.self) { try FontLibrary(fontFiles: [file]) } }
    #expect(error?.rule == "unreadable-font")
  }

  @Test func aFolderIsRefused() {
    #expect(#expect(throws: Diagnostic.self) { try FontLibrary(fontFiles: [fontFolder]) }?.rule == "unreadable-file")
  }
}
