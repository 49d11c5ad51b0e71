import FlipbookCore

/// librsvg leaves out what it cannot load or draw, and reports success. This finds such things first.
func checkReferences(of tags: [MarkupTag], in file: ImageFile) throws(Diagnostic) {
  let hasFallbacks = tags.contains { $0.name == "switch" }
  for tag in tags {
    if tag.name == "foreignObject", !hasFallbacks {
      throw file.failure("it has HTML in a `<foreignObject>`, which is not drawn", hint: "remove that, or export a PNG")
    }
    if tag.name == "feDropShadow" {
      throw file.failure(
        "it has a `<feDropShadow>`, which is not drawn", hint: "remove its filter, and use the `shadow` modifier")
    }
    var targets = tag.name == "style" ? references(inStyle: tag.content) : []
    for (name, value) in tag.attributes {
      if name != "href" {
        targets += references(inStyle: value)
      } else if !["a", "script", "color-profile"].contains(tag.name) {
        targets.append(value)
      }
    }
    for target in targets { try check(unquoted(target), in: file) }
  }
}

private func check(_ target: ArraySlice<UInt8>, in file: ImageFile) throws(Diagnostic) {
  if target.isEmpty || target.has("#") { return }
  guard target.has("data:") else {
    throw file.failure(
      "it refers to `\(target.prefix(80).text)`, and an SVG may read no other file",
      hint: "export it with its images embedded and its text as outlines")
  }
  let type = target.part(at: 5, count: 40).prefix { !";,".utf8.contains($0) }.text.lowercased()
  guard ["", "image/png", "image/jpeg", "image/gif", "image/svg+xml", "text/css"].contains(type) else {
    throw file.failure(
      "it embeds `\(type)` data, which is not read", hint: "embed images as PNG or JPEG, and turn text into outlines")
  }
}

/// What each `url(…)` and `@import "…"` names.
private func references(inStyle style: ArraySlice<UInt8>) -> [ArraySlice<UInt8>] {
  var targets = [ArraySlice<UInt8>]()
  var rest = style
  while true {
    rest = rest.drop { $0 != UInt8(ascii: "u") && $0 != UInt8(ascii: "@") }
    guard !rest.isEmpty else { return targets }
    if rest.has("@namespace") {
      rest = rest.drop { $0 != UInt8(ascii: ";") }
    } else if let lead = ["url(", "@import \"", "@import '"].first(where: { rest.has($0) }) {
      let end = lead == "url(" ? UInt8(ascii: ")") : lead.utf8.last
      let target = rest.dropFirst(lead.utf8.count).prefix { $0 != end }
      targets.append(target)
      rest = rest[target.endIndex...]
    }
    rest = rest.dropFirst()
  }
}

private func unquoted(_ target: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
  let trimmed = target.drop { $0 <= UInt8(ascii: " ") }
  guard let quote = ["\"", "'"].first(where: { trimmed.has($0) }) else {
    return trimmed
  }
  return trimmed.dropFirst(quote.utf8.count).dropLast(quote.utf8.count)
}
