import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

extension SVGLowering {
  /// As in a browser, the first family that is there serves. One that the file brings with it has no stand-in.
  func font(of own: SVGElement) -> Font {
    let families = own.style["font-family"]?.pieces(separatedBy: ",").map(\.unquoted) ?? []
    var found: Font?
    for family in families where found == nil {
      // Illustrator writes the name of a face, such as `Inter-Bold`, before that of its family.
      found = library.fonts.font(among: [family])
      if found == nil, let dash = family.lastIndex(of: "-"), family.first?.isUppercase == true {
        found = library.fonts.font(among: [String(family[..<dash])])
        found?.take(styleName: String(family[dash...]))
      }
      if found == nil, sheet.embeddedFamilies.contains(family) {
        omit(
          "fonts", at: own.index, "needs the font `\(family.prefix(60))`, which is not read from the file",
          remedy: "list that font under `fonts`, or turn the text into outlines")
      }
    }
    var font = found ?? library.fonts.font(among: ["serif"]) ?? Font(size: 1)
    font.size = own.style.fontSize
    if own.style.fontWeight != 400 { font.weight = own.style.fontWeight }
    font.isItalic = font.isItalic || own.style["font-style"].map { $0 != "normal" } ?? false
    if let shadow = own.style["text-shadow"], shadow != "none" { omit(unread: "text-shadow", shadow, at: own.index) }
    return font
  }
}

extension ComputedStyle {
  /// With each kind of white space as a space, and runs of it as one unless they are kept.
  func shown(_ text: String, afterSpace: Bool) -> [Unicode.Scalar] {
    let cased =
      self["text-transform"] == "uppercase"
      ? text.uppercased() : self["text-transform"] == "lowercase" ? text.lowercased() : text
    var scalars: [Unicode.Scalar] = []
    for scalar in cased.unicodeScalars {
      let followsSpace = scalars.last.map { $0 == " " } ?? afterSpace
      if scalar > " " {
        scalars +=
          followsSpace && self["text-transform"] == "capitalize"
          ? Array(scalar.properties.titlecaseMapping.unicodeScalars) : [scalar]
      } else if keepsSpaces || !followsSpace {
        scalars.append(" ")
      }
    }
    return scalars
  }

  var keepsSpaces: Bool { ["pre", "pre-wrap", "break-spaces"].contains(self["white-space"]) }
}
