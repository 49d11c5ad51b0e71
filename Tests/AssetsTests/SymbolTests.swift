import FlipbookCore
import Testing

@testable import FlipbookAssets

struct SymbolTests {
  private let symbols: SymbolLibrary = SymbolLibrary()

  @Test func everyIconLoadsWithinItsSquare() throws {
    let icons = try symbols.icons()
    #expect(icons.count >= 1953)
    // A few are drawn past their view box: `crop` by 1.5 of its 16 units.
    let square = Rect(x: 0, y: 0, width: 1, height: 1).inset(by: -0.1)
    for name in icons {
      let bounds = try symbols.symbol(named: name).bounds
      #expect(!bounds.isEmpty && isClose(square.union(bounds), square, within: 1e-9), "\(name)")
    }
  }

  @Test func everyAliasNamesAnIcon() throws {
    #expect(try Set(symbolAliases.values).subtracting(symbols.icons()) == [])
  }

  @Test(arguments: [
    ("moon.stars.fill", "moon-stars-fill"), ("flame.fill", "fire"), ("bolt.fill", "lightning-charge-fill"),
    ("checkmark.circle.fill", "check-circle-fill"), ("xmark", "x-lg"), ("paperplane-fill", "send-fill"),
    ("phone.fill", "telephone-fill"), ("phone-fill", "phone-fill"), ("phone", "phone"),
  ])
  func resolves(name: String, icon: String) throws {
    #expect(try SymbolNames(icons: symbols.icons()).icon(for: name) == icon)
  }

  @Test func readsCirclesRectanglesTransformsAndFillRules() throws {
    #expect(
      isClose(try symbols.symbol(named: "circle.fill").bounds, Rect(x: 0, y: 0, width: 1, height: 1), within: 1e-6))
    // This one's bar is 4 by 12, flipped about y = 7.5 and moved 6 to the right, in a box of 16.
    let bar = try symbols.symbol(named: "align-top").outlines[0].path.exactBounds
    #expect(isClose(bar, Rect(x: 6 / 16, y: 3 / 16, width: 4 / 16, height: 12 / 16), within: 1e-6))
    #expect(try symbols.symbol(named: "arrow.left").outlines.map(\.path.fillRule) == [.evenOdd])
    #expect(try symbols.symbol(named: "lock.fill").outlines.map(\.path.fillRule) == [.nonZero])
  }

  @Test(arguments: [
    ("magnifyinglass", "magnifyingglass"), ("moon.star.fill", "moon.stars.fill"), ("moon-strs", "moon-stars"),
    ("bell.badge.waveform.fill", "bell"),
  ])
  func anUnknownNameGetsASuggestion(name: String, near: String) {
    let error = #expect(throws: Diagnostic.self) { try symbols.symbol(named: name) }
    #expect(error?.rule == "unknown-symbol" && error?.hint == "did you mean `\(near)`?")
  }

  @Test(arguments: ["", ".", "../svg/star", "/star", "star\0", "star.svg"])
  func aNameIsNeverAPath(name: String) {
    #expect(#expect(throws: Diagnostic.self) { try symbols.symbol(named: name) }?.rule == "unknown-symbol")
  }

  @Test func missingIconsNameTheirPackage() {
    let error = #expect(throws: Diagnostic.self) { try SymbolLibrary(folder: "").symbol(named: "star") }
    #expect(error?.hint?.contains("bootstrap-icons") == true)
  }

  @Test(arguments: [#"<ellipse rx="1"/>"#, #"<path d="M0 0h1" transform="rotate(9)"/>"#])
  func whatCannotBeDrawnIsNotSkipped(svg: String) {
    #expect(throws: Diagnostic.self) { try iconShapes(inSVG: Array(svg.utf8), path: "icon.svg") }
  }
}

extension Symbol {
  fileprivate var bounds: Rect { outlines.reduce(.zero) { $0.union($1.path.exactBounds) } }
}
