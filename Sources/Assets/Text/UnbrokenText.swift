import FlipbookCore

/// Text that is shaped but has no size or lines yet. Lengths are in ems.
struct UnbrokenText: Sendable {
  struct Paragraph: Sendable {
    /// In reading order.
    var clusters: [Cluster]
    var isRightToLeft: Bool
    /// The span in which it starts.
    var span: Int
  }

  struct Cluster: Sendable {
    enum Kind: Sendable {
      case ink
      /// Drawn touching its neighbours, so tracking would tear it from them.
      case joinedInk
      case space, tab
      case noBreakSpace
    }

    enum Break: Sendable {
      case never, allowed, withHyphen
    }

    /// Relative to the cluster's left end.
    var glyphs: [ShapedText.Glyph] = []
    var advance: Double = 0
    var span: Int
    var word: Int = 0
    /// The bidirectional embedding level: odd for right to left.
    var level: UInt8
    var kind: Kind
    var breakBefore: Break

    /// Whether it vanishes at the end of a wrapped line.
    var hangs: Bool { kind == .space || kind == .tab }
    var isSpace: Bool { hangs || kind == .noBreakSpace }
    /// A soft hyphen, a zero-width space or a mark of direction.
    var isInvisible: Bool { advance == 0 && glyphs.isEmpty }
  }

  var paragraphs: [Paragraph] = []
  var missing: [Unicode.Scalar] = []
}

extension ShapedText.Glyph {
  /// Scaled about the origin, then moved.
  func placed(at shift: Point, scale: Double = 1) -> ShapedText.Glyph {
    switch self {
    case .outline(let outline, let origin, let size):
      .outline(outline, origin: origin * scale + shift, size: size * scale)
    case .bitmap(let bitmap, let box):
      .bitmap(
        bitmap,
        Rect(origin: box.origin * scale + shift, size: Size(width: box.width * scale, height: box.height * scale)))
    }
  }
}
