import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// The ways of all tokens through the layouts that a view is changing between. Those of a line that go the same way in
/// the same colours are one run of glyphs, which is made once and then only moved.
final class TokenTracks: Sendable {
  /// What a track is in one of the layouts.
  struct Stop: Hashable, Sendable {
    let layout: Int
    let line: Int
    let color: Color?
    /// From the space of the track's last layout to that of this one: scales across and down, and then a shift.
    let map: SIMD4<Double>
  }

  /// Glyphs in the space of the track's last layout.
  struct Drawing: Sendable {
    let glyphs: GlyphRun
    /// For each glyph, how many are written before it.
    let ordinals: [Int]
    let bitmaps: [(bitmap: Bitmap, rect: Rect, ordinal: Int)]
  }

  struct Track: Sendable {
    let stops: [Stop]
    let drawing: Drawing
    /// Set where the shape changes, as a radical's does with its size: one for each stop, from the top left of its frame.
    let outlines: [Outline]
    let bounds: Rect
    let isLabel: Bool
  }

  private typealias Member = (layout: Int, token: Int)

  private static let recent: LRUCache<Digest, TokenTracks> = LRUCache(budget: 500_000)

  let tracks: [Track]
  /// For each track that comes or goes, one that stays on its line or the nearest above.
  let neighbours: [Int?]

  static func through(_ layouts: [TokenLayout]) -> TokenTracks {
    let key = layouts.reduce(Digest()) { $0.adding($1.digest) }
    let count = layouts.reduce(20) { $0 + $1.tokens.count }
    return recent.value(for: key, costing: count) { TokenTracks(layouts) }
  }

  private init(_ layouts: [TokenLayout]) {
    struct Key: Hashable {
      let stops: [Stop]
      let isLabel: Bool
      /// Set for a token that stays alone.
      let own: Int?
    }
    var groups: [(key: Key, chains: [[Member]])] = []
    var places: [Key: Int] = [:]
    for (index, chain) in Self.chains(through: layouts).enumerated() {
      let tokens = chain.map { layouts[$0.layout].tokens[$0.token] }
      let last = tokens[tokens.count - 1]
      let stops = zip(chain, tokens).map {
        Stop(layout: $0.layout, line: $1.line, color: $1.color, map: Self.map(from: last.frame, to: $1.frame))
      }
      let key = Key(
        stops: stops, isLabel: last.kind == .label,
        own: tokens.contains { $0.shape.form != last.shape.form } ? index : nil)
      let place = places[key] ?? groups.count
      if place == groups.count {
        places[key] = place
        groups.append((key, []))
      }
      groups[place].chains.append(chain)
    }
    tracks = groups.map { key, chains in
      let bounds = chains.compactMap(\.last).reduce(Rect.zero) { $0.union(layouts[$1.layout].tokens[$1.token].frame) }
      let outlines = key.own == nil ? [] : chains[0].map { layouts[$0.layout].tokens[$0.token].shape.outline }
      return Track(
        stops: key.stops, drawing: Self.drawing(of: chains.compactMap(\.last), in: layouts), outlines: outlines,
        bounds: bounds, isLabel: key.isLabel)
    }
    let staying = tracks.enumerated().filter { $1.stops.count == layouts.count && !$1.isLabel }
    let byLine = layouts.indices.map { layout in
      staying.map { (line: $1.stops[layout].line, track: $0) }.sorted { $0.line < $1.line }
    }
    neighbours = tracks.map { track in
      guard track.stops.count < layouts.count, !track.isLabel, let last = track.stops.last, !staying.isEmpty else {
        return nil
      }
      return byLine[last.layout][max(0, byLine[last.layout].partitionIndex { $0.line > last.line } - 1)].track
    }
  }

  private static func chains(through layouts: [TokenLayout]) -> [[Member]] {
    var chains: [[Member]] = []
    var previous: [Int] = []
    for (index, layout) in layouts.enumerated() {
      let sources =
        index == 0 ? layout.tokens.map { _ in nil } : TokenMatch(from: layouts[index - 1], to: layout).sources
      previous = sources.enumerated().map { [previous] token, source in
        let chain = source.map { previous[$0] } ?? chains.count
        if chain == chains.count { chains.append([]) }
        chains[chain].append((index, token))
        return chain
      }
    }
    return chains
  }

  /// It is rounded, so that tokens which go the same way compare equal.
  private static func map(from last: Rect, to own: Rect) -> SIMD4<Double> {
    let scale = SIMD2(last.width > 0 ? own.width / last.width : 1, last.height > 0 ? own.height / last.height : 1)
    let exact = SIMD4(scale.x, scale.y, own.minX - scale.x * last.minX, own.minY - scale.y * last.minY)
    let steps = SIMD4<Double>(0x1p24, 0x1p24, 1024, 1024)
    return (exact * steps).rounded(.toNearestOrEven) / steps + 0
  }

  private static func drawing(of members: [Member], in layouts: [TokenLayout]) -> Drawing {
    var (glyphs, ordinals, bitmaps) = ([PlacedGlyph](), [Int](), [(bitmap: Bitmap, rect: Rect, ordinal: Int)]())
    for (layout, place) in members {
      let token = layouts[layout].tokens[place]
      for (ordinal, glyph) in zip(layouts[layout].starts[place]..., token.shape.glyphs) {
        switch glyph.placed(at: token.frame.origin) {
        case .outline(let outline, let origin, let size):
          glyphs.append(PlacedGlyph(outline: outline, origin: origin, size: size))
          ordinals.append(ordinal)
        case .bitmap(let bitmap, let rect): bitmaps.append((bitmap, rect, ordinal))
        }
      }
    }
    return Drawing(glyphs: GlyphRun(glyphs), ordinals: ordinals, bitmaps: bitmaps)
  }
}
