import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

/// Turns the elements of an SVG file into layers.
final class SVGLowering {
  /// What an element takes from the place where it is drawn, apart from its style.
  struct Context {
    var viewport: Size
    /// Inside a `clipPath`, where only outlines count.
    var isClip: Bool = false
    /// What `context-fill` and `context-stroke` are, and the map from their space to the element's.
    var paints: (fill: VectorPaint?, stroke: VectorPaint?, toElement: Affine)?

    func entering(_ map: Affine) -> Context {
      var inner = self
      inner.paints = paints.map { ($0.fill, $0.stroke, $0.toElement.then(map.inverse ?? .identity)) }
      return inner
    }
  }

  struct Drawn {
    var layer: VectorLayer
    /// Of its geometry, without strokes.
    var bounds: Rect?

    func transformed(by map: Affine) -> Drawn {
      Drawn(layer: layer.transformed(by: map), bounds: bounds.map(map.bounds))
    }
  }

  let document: MarkupDocument
  let library: DrawingLibrary
  private(set) var sheet: StyleSheet = StyleSheet()
  /// How many layers have been made, with every copy counted.
  private(set) var layerCount: Int
  var omissions: [Omission] = []
  var partNames: Set<String> = []
  var pictures: [Int: (picture: EmbeddedPicture, layerCount: Int)] = [:]
  private var ids: [String: Int] = [:]
  private var styles: [Int: ComputedStyle] = [:]
  /// The elements that are being drawn, which nothing inside them can use again.
  private var active: Set<Int> = []
  private let outerDepth: Int
  private var selectorSteps: Int = 0
  private var animated: Int?

  init(_ document: MarkupDocument, _ library: DrawingLibrary, within outer: SVGLowering? = nil) {
    (self.document, self.library) = (document, library)
    (layerCount, outerDepth) = (outer?.layerCount ?? 0, outer.map { $0.outerDepth + $0.active.count } ?? 0)
    for (index, element) in document.elements.enumerated() {
      if let id = element.attributes["id"], ids[id] == nil { ids[id] = index }
      if element.name == "style", ["text/css", ""].contains(element.attributes["type"] ?? "") {
        sheet.add(element.children.map { document[$0].text }.joined())
      }
      if element.name.hasPrefix("animate") || element.name == "set" { animated = animated ?? element.parent }
      if element.name == "?xml-stylesheet" { omit(link: element.text, at: 0) }
    }
    for target in sheet.imports { omit(link: target, at: 0) }
    for selector in sheet.unreadSelectors { omit("selectors", at: 0, "has a rule for `\(selector.prefix(60))`") }
    for query in sheet.openConditions { omit("@media", at: 0, "has rules for `@media \(query.prefix(60))`") }
  }

  func drawing() throws -> SVGDrawing {
    let root = try element(at: 0, viewport: .zero)
    let box = root.viewBox
    func side(_ name: String) -> Double? {
      root.attributes[name]?.quantity.flatMap { $0.unit == "%" ? nil : root.length($0, whole: 0) }
    }
    let (width, height) = (side("width"), side("height"))
    let scale = box.flatMap { box in width.map { $0 / box.width } ?? height.map { $0 / box.height } } ?? 1
    let size = Size(
      width: width ?? box.map { $0.width * scale } ?? 300, height: height ?? box.map { $0.height * scale } ?? 150)
    guard [size.width, size.height].allSatisfy((0.001...1e7).contains) else {
      throw document.file.failure(
        "it has no usable size", hint: "give it a positive `width` and `height`, or a `viewBox`")
    }
    let pictureSize = box?.size ?? size
    let (whole, context) = (Rect(origin: .zero, size: size), Context(viewport: pictureSize))
    let toNatural = box.map { root.fitting($0, into: whole) } ?? .identity
    let own = try element(at: 0, viewport: pictureSize)
    var layers =
      try whileDrawing(0) { try own.isShown ? finish(own, context) { try children(of: own, $0) } : nil }.map {
        [$0.layer]
      } ?? []
    if let color = (own.style["background-color"] ?? own.style["background"]).flatMap(Color.init(css:)),
      let back = toNatural.inverse
    {
      layers.insert(.fill(Path(back.bounds(of: whole)), .color(color)), at: 0)
    }
    return SVGDrawing(
      layer: VectorLayer(grouping: layers).isolated, size: size, toNatural: toNatural, digest: document.digest,
      omissions: omissions, partNames: partNames, animated: animated.map(description))
  }

  // MARK: Elements and their styles

  /// Without a parent, it inherits from the one that it has in the file.
  func element(at index: Int, in parent: ComputedStyle? = nil, viewport: Size) throws -> SVGElement {
    let source = document[index]
    if parent == nil, let known = styles[index] { return SVGElement(index, source, style: known, viewport: viewport) }
    let outer = try parent ?? source.parent.map { try element(at: $0, viewport: viewport).style } ?? ComputedStyle()
    let style = outer.child(source, declarations: sheet.declarations(of: index, in: document, steps: &selectorSteps))
    guard selectorSteps < Limit.steps.most else {
      throw Limit.steps.passed(by: "the style sheet of `\(document.file.path)`", hint: "export it with inline styles")
    }
    if parent == nil { styles[index] = style }
    for declaration in style.unread { omit(unread: declaration.name, declaration.value, at: index) }
    if (style["animation"] ?? style["animation-name"])?.words.contains(where: sheet.animationNames.contains) == true {
      animated = animated ?? index
    }
    return SVGElement(index, source, style: style, viewport: viewport)
  }

  /// The element that an address names, if it is one of these kinds.
  func target(of address: String?, from index: Int, named names: String...) -> Int? {
    guard let address = address?.trimmed, !address.isEmpty else { return nil }
    guard address.hasPrefix("#") else {
      omit(link: address, at: index)
      return nil
    }
    let id = String(address.dropFirst())
    return (ids[id] ?? ids[id.percentDecoded]).flatMap { names.isEmpty || names.contains(document[$0].name) ? $0 : nil }
  }

  /// With the attributes that it lacks, and if need be its children, from those that its `href` leads to.
  func template(at index: Int, viewport: Size) throws -> (own: SVGElement, content: SVGElement) {
    var (own, chain) = (try element(at: index, viewport: viewport), [index])
    while chain.count < 64, let last = chain.last, let next = target(of: document[last].href, from: last),
      !chain.contains(next), document[next].name.suffix(6) == own.name.suffix(6)
    {
      chain.append(next)
      let shared = ["gradientUnits", "gradientTransform", "spreadMethod"]
      let isAlike = chain.allSatisfy { document[$0].name == own.name }
      own.attributes.merge(document[next].attributes.filter { isAlike || shared.contains($0.key) }) { first, _ in first
      }
    }
    let holder = chain.first { document[$0].children.contains { !document[$0].isText } } ?? index
    return (own, try element(at: holder, viewport: viewport))
  }

  /// `nil` if it is being drawn already.
  func whileDrawing<Value>(_ index: Int, _ body: () throws -> Value?) throws -> Value? {
    guard active.insert(index).inserted else { return nil }
    defer { active.remove(index) }
    guard outerDepth + active.count <= Limit.nesting.most else {
      throw Limit.nesting.passed(by: "`\(document.file.path)`", hint: "ungroup some of it")
    }
    try spend(1)
    return try body()
  }

  func spend(_ layers: Int) throws {
    layerCount += layers
    guard layerCount > Limit.vectorLayers.most else { return }
    throw Limit.vectorLayers.passed(by: "`\(document.file.path)`", hint: "simplify it, or export a PNG")
  }

  // MARK: Structure

  func children(of parent: SVGElement, _ context: Context) throws -> Drawn {
    let all = try parent.children.compactMap { try draw($0, in: parent.style, context) }
    let corners = all.flatMap { $0.bounds?.corners ?? [] }
    return Drawn(
      layer: VectorLayer(grouping: all.map(\.layer)), bounds: corners.isEmpty ? nil : Rect(enclosing: corners))
  }

  /// `user` is the `<use>` that shows it.
  func draw(_ index: Int, in parent: ComputedStyle?, _ context: Context, user: SVGElement? = nil) throws -> Drawn? {
    let name = document[index].name
    let isOutline =
      SVGElement.shapeNames.contains(name) || name == "text" || (name == "use" && (user == nil || !context.isClip))
    let isOther =
      ["g", "a", "switch", "svg", "image", "foreignObject"].contains(name) || (name == "symbol" && user != nil)
    guard !document[index].isForeign, isOutline || (isOther && !context.isClip) else { return nil }
    let own = try element(at: index, in: parent, viewport: context.viewport)
    guard own.isShown else { return nil }
    return try whileDrawing(index) {
      try finish(own, context) { inner in
        switch name {
        case "g", "a": return try children(of: own, inner)
        case "switch": return try choice(of: own).flatMap { try draw($0, in: own.style, inner) }
        case "svg", "symbol": return try viewport(own, user: user, inner)
        case "use": return try use(own, inner)
        case "image": return try image(own, in: nil)
        case "text": return try SVGText(own, self, inner).drawn()
        case "foreignObject": return try SVGLabel(own, self).drawn()
        default: return try shape(own, inner)
        }
      }
    }
  }

  /// HTML is passed over where the file has something in its place.
  private func choice(of element: SVGElement) -> Int? {
    let open = element.children.filter {
      !document[$0].isText && !document[$0].isForeign && document[$0].meetsConditions
        && !["title", "desc", "metadata"].contains(document[$0].name)
    }
    return open.first { document[$0].name != "foreignObject" } ?? open.first
  }

  private func use(_ own: SVGElement, _ context: Context) throws -> Drawn? {
    guard let index = target(of: own.source.href, from: own.index) else { return nil }
    func content(over bounds: Rect?) throws -> Drawn? {
      var inner = context
      inner.paints = (
        try paint("fill", of: own, over: bounds, context, isForContext: true),
        try paint("stroke", of: own, over: bounds, context, isForContext: true), .identity
      )
      return try draw(index, in: own.style, inner, user: own)
    }
    let first = try content(over: nil)
    // A gradient is laid over bounds that only drawing finds.
    let needsBounds = ["fill", "stroke"].contains { own.style[$0]?.hasPrefix("url") == true }
    return needsBounds && document.mentionsContextPaint ? try content(over: first?.bounds) : first
  }

  private func viewport(_ own: SVGElement, user: SVGElement?, _ context: Context) throws -> Drawn? {
    func side(_ name: String, whole: Double) -> Double { user?.length(name) ?? own.length(name) ?? whole }
    let rect = Rect(
      origin: own.point("x", "y"),
      size: Size(
        width: side("width", whole: context.viewport.width), height: side("height", whole: context.viewport.height)))
    guard !rect.isEmpty else { return nil }
    let map = own.viewBox.map { own.fitting($0, into: rect) } ?? .translation(rect.origin)
    var inner = context.entering(map)
    inner.viewport = own.viewBox?.size ?? rect.size
    var drawn = try children(of: own, inner).transformed(by: map)
    if !own.style.showsOverflow { drawn.layer = .clip(Path(rect), drawn.layer) }
    return drawn
  }

  /// `area` takes the place of its own rectangle.
  func image(_ own: SVGElement, in area: Rect?) throws -> Drawn? {
    guard let address = own.source.href, !address.isEmpty, own.style.isVisible, own.length("width") != 0,
      own.length("height") != 0
    else { return nil }
    if pictures[own.index] == nil {
      guard let bytes = [UInt8](dataURL: address) else {
        omit(link: address, at: own.index)
        return nil
      }
      let loaded = try library.images.picture(of: bytes, named: "\(document.file.path), line \(own.source.line)")
      let picture = try library.embedded(loaded, within: self)
      omissions += picture.omissions
      pictures[own.index] = (picture, picture.layer.shapeCount)
    }
    guard let (picture, count) = pictures[own.index] else { return nil }
    try spend(count)
    let (width, height) = (own.length("width"), own.length("height"))
    let scale = width.map { $0 / picture.size.width } ?? height.map { $0 / picture.size.height } ?? 1
    let rect =
      area
      ?? Rect(
        origin: own.point("x", "y"),
        size: Size(width: width ?? picture.size.width * scale, height: height ?? picture.size.height * scale))
    guard !rect.isEmpty else { return nil }
    let whole = Rect(origin: .zero, size: picture.size)
    let map = own.fitting(whole, into: rect)
    let layer = picture.layer.transformed(by: map)
    return Drawn(layer: rect.encloses(map.bounds(of: whole)) ? layer : .clip(Path(rect), layer), bounds: rect)
  }

  // MARK: Omissions

  private func description(of index: Int) -> String {
    let element = document[index]
    return
      "`<\(element.name.prefix(40))\(element.attributes["id"].map { " id=\"\($0.prefix(40))\"" } ?? "")>` on line \(element.line)"
  }

  func omit(_ feature: String, at index: Int, _ finding: String, remedy: String = "export it without that") {
    guard omissions.count < 10_000 || !omissions.suffix(100).contains(where: { $0.feature == feature }) else { return }
    omissions.append(
      Omission(
        feature: feature, owner: document[index].attributes["id"] ?? feature,
        finding: "\(description(of: index)) \(finding)", remedy: remedy))
  }

  func omit(unread name: String, _ value: String, at index: Int) {
    omit(name, at: index, "has `\(name): \(value.prefix(60))`")
  }

  private func omit(link address: String, at index: Int) {
    omit(
      "links", at: index, "refers to `\(address.prefix(80))`, and an SVG may read no other file",
      remedy: "embed its images, and list its fonts under `fonts`")
  }
}
