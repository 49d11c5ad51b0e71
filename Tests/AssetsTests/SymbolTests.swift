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

  @Test func everySynonymNamesASymbol() throws {
    let names = try SymbolNames(icons: symbols.icons())
    #expect(symbolSynonyms.values.filter { names.match(for: $0) == nil } == [])
  }

  @Test func overAThousandSFSymbolsNamesResolve() throws {
    let names = try SymbolNames(icons: symbols.icons())
    #expect(Set(sampleSymbolNames).count > 1000)
    #expect(sampleSymbolNames.filter { names.match(for: $0) == nil } == [])
  }

  @Test(arguments: [
    ("moon.stars.fill", "moon-stars-fill"), ("flame.fill", "fire"), ("bolt.fill", "lightning-charge-fill"),
    ("checkmark.circle.fill", "check-circle-fill"), ("xmark", "x-lg"), ("paperplane-fill", "send-fill"),
    ("phone.fill", "telephone-fill"), ("phone-fill", "phone-fill"), ("phone", "phone"),
    ("hammer.fill", "hammer"), ("person.fill.badge.plus", "person-plus-fill"),
    ("person.slash.fill", "person-fill-slash"), ("arrow.down.forward.circle.fill", "arrow-down-right-circle-fill"),
    ("forward.fill", "fast-forward-fill"), ("sidebar.trailing", "layout-sidebar-reverse"),
    ("document.on.document", "files"), ("text.document.fill", "file-earmark-text-fill"),
    ("microphone.slash", "mic-mute"), ("arrow.trianglehead.2.clockwise", "arrow-repeat"),
    ("7.circle.fill", "7-circle-fill"),
  ])
  func resolves(name: String, icon: String) throws {
    #expect(try SymbolNames(icons: symbols.icons()).match(for: name) == SymbolNames.Match(icon: icon))
  }

  @Test(arguments: [
    ("heart.circle", "heart-fill", "circle"), ("phone.circle.fill", "telephone-fill", "circle-fill"),
    ("chevron.backward.square", "chevron-left", "square"), ("person.circle.fill", "person-fill", "circle-fill"),
  ])
  func aMissingEnclosureIsAdded(name: String, icon: String, enclosure: String) throws {
    let match = try SymbolNames(icons: symbols.icons()).match(for: name)
    #expect(match?.icon == icon && match?.enclosure?.icon == enclosure)
  }

  @Test func anIconIsCentredInARingAndCutOutOfADisc() throws {
    let heart = try #require(symbols.symbol(named: "heart.circle").outlines.last).path.exactBounds
    #expect(abs(heart.center.x - 0.5) < 1e-6 && abs(heart.center.y - 0.5) < 1e-6 && heart.size.width <= 0.6)
    #expect(try symbols.symbol(named: "heart.circle.fill").outlines.map(\.path.fillRule) == [.evenOdd])
  }

  @Test(arguments: ["capsule.fill", "bolt.slash", "figure.run", "a.circle", "battery.25", "circle.righthalf.filled"])
  func aNameThatNoIconFitsIsUnknown(name: String) throws {
    #expect(try SymbolNames(icons: symbols.icons()).match(for: name) == nil)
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
    ("magnifyinglass", "magnifyingglass"), ("moon-strs", "moon-stars"), ("haert.fill", "heart.fill"),
    ("star.filed", "star.fill"), ("checkmarkCircle", "checkmark.circle"), ("paint.brush", "paintbrush"),
  ])
  func aTypoIsRespelt(name: String, meant: String) {
    let error = #expect(throws: Diagnostic.self) { try symbols.symbol(named: name) }
    #expect(error?.rule == "unknown-symbol" && error?.hint == "did you mean `\(meant)`?")
  }

  @Test(arguments: [
    ("figure.run.circle", "person.circle"), ("trashcan", "trash"), ("delete", "trash"), ("settings", "gear"),
    ("bolt.horizontal.icloud", "cloud.bolt"), ("bell.badge.waveform.fill", "bell.fill"), ("phone.down", "telephone"),
    ("moon.star.fill", "moon.stars.fill"), ("thumbs.down", "hand.thumbsdown"), ("crown.fill", "award.fill"),
  ])
  func anUnknownNameGetsTheNearestInMeaningButNoFix(name: String, near: String) {
    let error = #expect(throws: Diagnostic.self) { try symbols.symbol(named: name) }
    #expect(error?.hint == "the nearest in meaning is `\(near)`")
    #expect(error?.fix.isEmpty == true)
  }

  @Test(arguments: ["cat", "dog", "boat", "bear", "hearth", "hare.fill", "tortoise.circle", "lasso.badge.sparkles"])
  func nothingUnrelatedIsSuggested(name: String) {
    let error = #expect(throws: Diagnostic.self) { try symbols.symbol(named: name) }
    #expect(error?.hint == "use a name from Bootstrap Icons, or a common one from SF Symbols")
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
