import FlipbookCore

/// What CSS, SwiftUI and common programming languages call our things. Case, `-` and `_` do not count.
package enum ForeignWords {
  /// Ours, and the words that mean just the same, so that only the name has to change.
  private static let synonyms: KeyValuePairs<String, [String]> = [
    "foregroundStyle": ["foregroundColor", "foreground", "color", "textColor", "fontColor"],
    "background": ["backgroundColor", "bgColor", "bg"],
    "cornerRadius": ["borderRadius", "radius"],
    "multilineTextAlignment": ["textAlign", "textAlignment"],
    "tracking": ["letterSpacing", "kerning"],
    "lineLimit": ["maxLines", "lineClamp", "numberOfLines"],
    "blendMode": ["mixBlendMode"],
    "rotationEffect": ["rotate", "rotation"],
    "scaleEffect": ["scale"],
    "offset": ["translate"],
    "opacity": ["alpha", "fade", "fadeIn", "fadeOut", "crossFade"],
    "hueRotation": ["hueRotate"],
    "saturation": ["saturate"],
    "matchedGeometry": ["matchedGeometryEffect"],
    "hstack": ["row", "lazyHStack"],
    "vstack": ["column", "lazyVStack"],
    "rectangle": ["rect"],
    "roundedRectangle": ["roundedRect", "roundRect"],
    "image": ["img"],
    "symbol": ["icon"],
    "spacing": ["gap"],
    "alignment": ["align", "alignItems"],
    "file": ["src", "source", "path"],
    "name": ["systemName"],
    "content": ["text"],
    "children": ["views"],
    "size": ["fontSize"],
    "weight": ["fontWeight"],
    "family": ["fontFamily"],
    "lineWidth": ["strokeWidth"],
    "start": ["startPoint"],
    "end": ["endPoint"],
    "fps": ["frameRate"],
    "if": ["when"],
    "easeInOut": ["easeInEaseOut"],
    "leading": ["left"], "topLeading": ["topLeft"], "bottomLeading": ["bottomLeft"],
    "trailing": ["right"], "topTrailing": ["topRight"], "bottomTrailing": ["bottomRight"],
    "center": ["middle", "centre", "centered"],
    "regular": ["normal"],
    "monospaced": ["monospace", "mono"],
    "clear": ["transparent"],
    "gray": ["grey"],
    "true": ["yes", "on"], "false": ["no", "off"],
    "bool": ["boolean"], "number": ["int", "integer", "float", "double"], "string": ["str", "text"], "list": ["array"],
    "count": ["len", "length"], "mix": ["lerp"], "sort": ["sorted"],
  ]

  /// The modifiers to write for those that have no twin here.
  private static let recipes: KeyValuePairs<String, [String]> = [
    "font: {size: 24}": ["fontSize", "textSize"],
    "font: {weight: bold}": ["fontWeight", "bold"],
    "font: {family: Inter}": ["fontFamily"],
    "font: {design: rounded}": ["fontDesign"],
    "font: {italic: true}": ["fontStyle", "italic"],
    "frame: {width: 200, height: 100}": ["width", "height", "size"],
    "frame: {maxWidth: infinity}": ["minWidth", "maxWidth", "minHeight", "maxHeight", "flex", "flexGrow"],
    "padding: 16": ["margin"],
    "padding: {leading: 16, top: 8}": ["paddingLeft", "paddingRight", "paddingTop", "paddingBottom"],
    "shadow: {radius: 8, y: 4}": ["boxShadow", "textShadow", "dropShadow"],
    "border: {content: gray, width: 2}": ["borderColor", "borderWidth"],
    "lineSpacing: 8": ["lineHeight"],
    "offset: {x: 20, y: 0}": ["translateX", "translateY", "x", "y", "left", "top"],
    "background: {material: thin}": ["backdropFilter"],
    "clipped": ["overflow"],
    "scaledToFit": ["objectFit"],
  ]

  static func names(for word: String) -> [String] { keys(listing: word, in: synonyms) }

  /// How to write a modifier that goes by this name elsewhere.
  package static func recipe(for word: String) -> String? { keys(listing: word, in: recipes).first }

  private static func keys(listing word: String, in table: KeyValuePairs<String, [String]>) -> [String] {
    let typed = folded(word)
    return table.filter { $0.value.contains { folded($0) == typed } }.map(\.key)
  }
}
