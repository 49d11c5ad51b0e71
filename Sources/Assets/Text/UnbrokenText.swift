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

    /// Its part of the text's `glyphs`.
    var glyphs: Range<Int> = 0..<0
    var advance: Double = 0
    var span: Int
    var word: Int = 0
    /// The bidirectional embedding level: odd for right to left.
    var level: UInt8
    var kind: Kind
    var breakBefore: Break
    /// Whether its script is written without spaces between words.
    var isUnspaced: Bool = false
    var character: Unicode.Scalar = " "

    /// Whether it vanishes at the end of a wrapped line.
    var hangs: Bool { kind == .space || kind == .tab }
    var isSpace: Bool { hangs || kind == .noBreakSpace }
    /// A soft hyphen, a zero-width space or a mark of direction.
    var isInvisible: Bool { advance == 0 && glyphs.isEmpty }
  }

  var paragraphs: [Paragraph] = []
  /// Each relative to its cluster's left end. They are kept apart so that clusters are cheap to copy.
  var glyphs: [ShapedText.Glyph] = []
  var missing: [Unicode.Scalar] = []
}

extension Range<Int> {
  func moved(by distance: Int) -> Range<Int> { lowerBound + distance..<upperBound + distance }
}

extension ShapedText.Glyph {
  /// Scaled about the origin, then moved.
  @inline(__always) package func placed(at shift: Point, scale: Double = 1) -> ShapedText.Glyph {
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
