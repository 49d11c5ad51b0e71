import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

package struct LottieAnimation: Sendable {
  package let size: Size
  package let digest: Digest
  package let omissions: [Omission]
  /// In seconds from its start.
  package let markers: [(name: String, part: Range<Double>)]
  let frameRate: Double
  let frames: Range<Double>
  let layers: [LottieLayer]
  let compositions: [String: [LottieLayer]]
  let pictures: [String: (picture: EmbeddedPicture?, size: Size?, names: [String])]
  /// What a scene may override.
  let (colorNames, textNames, slotNames): (Set<String>, Set<String>, Set<String>)
  let textSlots: Set<String>
  /// How many numbers each of the other slots holds.
  let slotSizes: [String: Int]
  let path: String
  /// The other files that it has read.
  let paths: [String]

  package var duration: Double { (frames.upperBound - frames.lowerBound) / frameRate }

  /// `ignoring` names the fonts that may be replaced.
  package func layer(at seconds: Double, _ overrides: LottieOverrides, ignoring: [String], _ library: DrawingLibrary)
    throws -> VectorLayer
  {
    let frame = frames.lowerBound + seconds * frameRate
    // Layers end with the animation, and a sum of times may fall just short of the frame that it means.
    let shown = min(abs(frame - frame.rounded()) < 1e-6 ? frame.rounded() : frame, frames.upperBound - 1e-3)
    return try LottieLowering(self, overrides, ignoring: ignoring, library).layer(of: layers, at: shown).isolated
  }

  package func holdsText(inSlot name: String) -> Bool { textSlots.contains(name) }

  /// Throws for a name that the file lacks, or a value that does not suit its slot.
  package func check(_ overrides: LottieOverrides) throws(Diagnostic) {
    for case (let name, .numbers(let given)) in overrides.slots {
      // Points may have a depth, and colours an alpha.
      guard let size = slotSizes[name], size != given.count, min(size, given.count) < 2 || abs(size - given.count) > 1
      else { continue }
      throw Diagnostic(
        rule: "wrong-type", "this value does not suit the slot `\(name.prefix(60))` of `\(path)`",
        hint: size == 1
          ? "give it a number, in the file's own units"
          : size == 2 ? "give it `[x, y]`" : "give it a colour or a point, as the file does")
    }
    let kinds: [(String, [String], Set<String>)] = [
      ("colour, layer or shape", Array(overrides.colors.keys), colorNames),
      ("text", Array(overrides.texts.keys), textNames),
      ("slot", Array(overrides.slots.keys), slotNames),
      ("picture", Array(overrides.pictures.keys), Set(pictures.values.flatMap(\.names))),
    ]
    for (kind, given, known) in kinds {
      guard let name = given.sorted().first(where: { !known.contains($0) }) else { continue }
      let some = known.sorted().prefix(12).map { "`\($0.prefix(40))`" }.joined(separator: ", ")
      throw Diagnostic(
        rule: "unknown-name", "`\(path)` has no \(kind) `\(name.prefix(60))`",
        hint: spellingHint(
          for: name, in: known.sorted(), otherwise: known.isEmpty ? "it has none" : "it has \(some) and more"))
    }
  }
}

/// What a scene puts in the place of a file's own values.
package struct LottieOverrides {
  package enum Slot {
    case numbers([Double])
    case text(String)
  }

  /// By the name of a layer, a group or a style, or by a colour as `#rrggbb`.
  package private(set) var colors: [String: Color] = [:]
  /// By the name of a layer, or by its own text.
  package var texts: [String: String] = [:]
  package var slots: [String: Slot] = [:]
  /// The paths of pictures, by an asset's id, its file or its slot.
  package var pictures: [String: String] = [:]

  package init(colors: [(name: String, value: Color)]) {
    for (name, color) in colors { self.colors[name.hasPrefix("#") ? Color(css: name)?.hexName ?? name : name] = color }
  }
}

extension Color {
  var hexName: String {
    "#" + [red, green, blue].map { String(256 + Int(($0 * 255).rounded()), radix: 16).dropFirst() }.joined()
  }
}
