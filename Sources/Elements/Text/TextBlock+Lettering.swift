import FlipbookLayout

extension TextBlock: Lettering {
  var words: String { paragraph.spans.map(\.text).joined() }
  var isTruncated: Bool { shaped.isTruncated }
  var breaksWord: Bool { shaped.breaksWord }
  var isBold: Bool { paragraph.spans.allSatisfy { $0.font.weight >= 600 } }
}
