import FlipbookCore
import FlipbookLayout
import FlipbookRenderTree

/// Draws the lines and words of a chart or a map in its foreground's colour, from the view's top left.
struct DecorationPainter {
  struct Words {
    let text: TextBlock
    var rect: Rect
    var color: Color?
    var opacity: Double = 1
    var isSlanted: Bool = false
    /// Whether a colour is drawn towards the foreground's, since a tint that suits a line is too faint for letters.
    var isTinted: Bool = true
    /// An outline in the colour of what is behind, for words that lie over lines.
    var halo: Color?
  }

  let view: ShownView
  let em: Double
  let foreground: Color
  /// What most likely lies behind.
  let background: Color
  private(set) var lines: [RenderNode] = []
  var words: [Words] = []

  init(_ view: ShownView, em: Double) {
    (self.view, self.em) = (view, em)
    let isLight = view.canvas.colorScheme == .light
    foreground = if case .color(let color) = view.foreground { color } else { isLight ? .black : .white }
    let isOpposed = view.canvas.background.alpha == 1 && abs(view.canvas.background.oklab.x - foreground.oklab.x) > 0.4
    background = isOpposed ? view.canvas.background : foreground.oklab.x > 0.6 ? Color(hex: 0x14141A) : .white
  }

  var hairline: Double { max(1, (em / 24 * view.canvas.scale).rounded()) / view.canvas.scale }

  /// Pairs the decorations of several contents by their keys. `shift` is how far a tick is from its place in one of them.
  mutating func add(
    _ contents: [(all: [Decoration], weight: Double, pull: Double)], within area: Rect,
    shift: (Axis, _ value: Double, _ content: Int) -> Double = { _, _, _ in 0 }
  ) {
    guard contents.count > 1 else {
      for decoration in contents[0].all { add(decoration, isAtRest: true) }
      return
    }
    let lookups = contents.map { Dictionary($0.all.map { ($0.key, $0) }) { first, _ in first } }
    for key in contents.reversed().flatMap({ $0.all.map(\.key) }).withoutRepeats {
      guard let owner = lookups.lastIndex(where: { $0[key] != nil }), var own = lookups[owner][key] else { continue }
      let rects = contents.indices.map { (rect: lookups[$0][key]?.rect ?? own.rect, weight: contents[$0].pull) }
      let presence = contents.indices.reduce(0) { $0 + (lookups[$1][key] == nil ? 0 : contents[$1].weight) }
      var rect = rects.allSatisfy { $0.rect == own.rect } ? own.rect : Rect(meanOf: rects) ?? own.rect
      if let (axis, value) = own.tick {
        rect.origin = Point(
          axis, main: own.rect.origin[axis] + shift(axis, value, owner), cross: rect.origin[axis.cross])
      }
      let isAtRest = (rect.origin - own.rect.origin).length < 1e-6
      own.rect = rect
      if case .ramp = own.look {
        own.opacity *= presence
      } else if presence < 1 - 1e-9 {
        own.opacity *= max(0, 1.6 * presence - 0.6)
      }
      if let axis = own.tick?.axis, case .text(_, _, true) = own.look, axis == .horizontal {
        own.opacity *= 1 - ((own.rect.maxX - area.maxX) / em).eased
      } else if let axis = own.tick?.axis {
        own.opacity *=
          1 - ((abs(own.rect.center[axis] - area.center[axis]) - area.size[axis] / 2 - 1) / (0.5 * em)).eased
      }
      add(own, isAtRest: isAtRest)
    }
  }

  /// With `yielding`, words fade as far as earlier ones pass over them.
  func drawWords(yielding: Bool) throws -> RenderNode {
    var shown = words.filter { $0.opacity > 0.004 }
    if yielding, shown.count <= 400 {
      for place in shown.indices where !shown[place].isSlanted {
        for other in shown[..<place] where !other.isSlanted {
          let common = shown[place].rect.intersection(other.rect)
          guard !common.isEmpty else { continue }
          let depth = min(common.width, common.height) / max(min(other.rect.height, shown[place].rect.height), 1e-9)
          shown[place].opacity *= 1 - ((depth - 0.15) / 0.35).eased * min(1, other.opacity / LabelMaker.quiet)
        }
      }
    }
    return RenderNode(
      grouping: try shown.map { own in
        var painter = TextPainter(own.text, view: view.moved(to: own.rect))
        let color = own.color.map { own.isTinted ? legible($0) : $0 } ?? foreground
        painter.spanStyles = [0: .color(color.opacity(min(1, own.opacity)))]
        if let halo = own.halo {
          painter.outline = (.color(halo.opacity(0.85 * pow(min(1, own.opacity), 2))), 0.16 * em)
        }
        let node = try painter.draw()
        return own.isSlanted
          ? node.transformed(by: Affine.rotation(degrees: -45).about(own.rect.point(at: Point(x: 1, y: 0.5)))) : node
      })
  }

  private func legible(_ color: Color) -> Color {
    let solid = Color(red: color.red, green: color.green, blue: color.blue)
    let lack = 0.47 - abs(solid.oklab.x - background.oklab.x)
    return lack <= 0
      ? solid : solid.mixed(with: foreground, by: min(1, lack / max(abs(foreground.oklab.x - solid.oklab.x), 1e-3)))
  }

  private mutating func add(_ decoration: Decoration, isAtRest: Bool) {
    let (rect, opacity) = (decoration.rect, decoration.opacity)
    guard opacity > 0 else { return }
    switch decoration.look {
    case .text(let text, let color, let isSlanted):
      words.append(Words(text: text, rect: rect, color: color, opacity: opacity, isSlanted: isSlanted))
    case .gridLine:
      let axis: Axis = rect.width < rect.height ? .horizontal : .vertical
      var edge = rect.center[axis] - hairline / 2
      if isAtRest { edge = (edge * view.canvas.scale).rounded() / view.canvas.scale }
      let line = Rect(
        origin: Point(axis, main: edge, cross: rect.origin[axis.cross]),
        size: Size(axis, main: hairline, cross: rect.size[axis.cross]))
      lines.append(.fill(Path(line), .color(foreground.opacity(opacity))))
    case .swatch(let color):
      lines.append(
        .fill(Path(rect, cornerRadius: 0.25 * rect.height, style: .circular), .color(color.opacity(opacity))))
    case .ramp(let colors):
      let stops = colors.enumerated().map {
        Gradient.Stop(color: $1.opacity(opacity), location: Double($0) / Double(colors.count - 1))
      }
      lines.append(
        .fill(
          Path(rect),
          .gradient(
            Gradient(geometry: .linear(start: rect.origin, end: Point(x: rect.maxX, y: rect.minY)), stops: stops))))
    }
  }
}

extension RenderNode {
  /// Discs. Past a few hundred, one is drawn for each colour and the rest are copies of it.
  static func dots(
    _ dots: [(center: Point, radius: Double, color: Color, opacity: Double)], outline: (color: Color, width: Double)?
  ) -> RenderNode {
    func disc(_ center: Point, _ radius: Double) -> Path {
      Path(ellipseIn: Rect(center: center, size: Size(width: 2 * radius, height: 2 * radius)))
    }
    func outlines() -> RenderNode {
      RenderNode(
        grouping: dots.flatMap { center, radius, color, opacity in
          [.fill(disc(center, radius), .color(color.opacity(opacity)))]
            + (outline.map {
              [
                .stroke(
                  disc(center, radius), StrokeStyle(width: min($0.width, radius / 3)), .color($0.color.opacity(opacity))
                )
              ]
            } ?? [])
        })
    }
    guard dots.count > 1000, outline == nil else { return outlines() }
    // Copies that are reduced to under half would flicker, so each doubling of the radius has pictures of its own.
    var (pictures, places, digest) = ([RenderNode](), [UInt64: Int32](), Digest())
    var (copies, recent) = ([SpriteList.Copy](), (color: Color.clear, radius: -1.0, picture: Int32(0), scale: Float(0)))
    let largest = dots.reduce(0) { max($0, $1.radius) }
    copies.reserveCapacity(dots.count)
    for (center, radius, color, opacity) in dots where radius > 0 {
      if color != recent.color || radius != recent.radius {
        let halvings = radius > largest / 2 ? 0 : min(Int(log2(largest / radius)), 6)
        let drawn = largest / Double(1 << halvings)
        let key = [color.red, color.green, color.blue, color.alpha].reduce(UInt64(halvings)) {
          $0 << 8 | UInt64(($1.clamped(to: 0...1) * 255).rounded())
        }
        let picture = places[key] ?? Int32(pictures.count)
        if picture == pictures.count {
          guard pictures.count < 600 else { return outlines() }
          places[key] = picture
          pictures.append(.fill(disc(.zero, drawn), .color(color)))
          digest = digest.adding(bits: key)
        }
        recent = (color, radius, picture, Float(radius / drawn))
      }
      let position = SIMD2(Float(center.x), Float(center.y))
      copies.append(
        SpriteList.Copy(
          picture: recent.picture, opacity: Float(opacity), position: position,
          axes: SIMD4(recent.scale, 0, 0, recent.scale)))
      digest = digest.adding(bits: UInt64(position.x.bitPattern) << 32 | UInt64(position.y.bitPattern))
        .adding(
          bits: (UInt64(Float(opacity).bitPattern) << 32 | UInt64(recent.scale.bitPattern)) &+ UInt64(recent.picture)
            << 54)
    }
    return .sprites(SpriteList(copies, largestScale: 1, digest: digest.adding(largest)), pictures)
  }
}
