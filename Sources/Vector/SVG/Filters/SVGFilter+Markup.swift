import FlipbookAssets
import FlipbookCore
import FlipbookRenderTree

// A filter as librsvg takes it, with its styles and units resolved.
extension SVGFilter {
  /// An octave past this is below one level of 255, and browsers stop there too.
  private static let mostOctaves: Double = 10
  /// Without `kernelUnitLength`, which browsers ignore, and by which librsvg would enlarge the picture without bound.
  private static let keptAttributes: Set<String> = Set(
    """
    in in2 result mode operator k1 k2 k3 k4 type values tableValues slope intercept amplitude exponent offset order
    kernelMatrix divisor bias targetX targetY edgeMode preserveAlpha surfaceScale diffuseConstant specularConstant
    specularExponent azimuth elevation z pointsAtX pointsAtY pointsAtZ limitingConeAngle scale
    xChannelSelector yChannelSelector stdDeviation radius dx dy baseFrequency seed stitchTiles
    """.words)

  func forLibrary(path: String) -> LibraryFilter {
    let steps = primitives.enumerated().map { place, primitive in
      LibraryFilter.Primitive(
        content: content(of: primitive, at: place), result: Self.markup(of: primitive.element, only: ["result"]),
        region: primitive.region ?? region)
    }
    return LibraryFilter(path: path, region: region, primitives: steps)
  }

  private func content(of primitive: Primitive, at place: Int) -> LibraryFilter.Primitive.Content {
    let (own, space) = (primitive.element, "color-interpolation-filters='\(primitive.isLinear ? "linearRGB" : "sRGB")'")
    if let picture = primitive.picture { return .picture(picture) }
    if own.name == "feMorphology" {
      return .morphology(
        radius: primitive.pair("radius"), input: Self.markup(of: own, only: ["in"]),
        settings: Self.markup(of: own, only: ["operator"]) + " " + space)
    }
    if own.name.hasSuffix("Lighting"), primitive.children.isEmpty {
      return .markup("<feFlood flood-opacity='0' \(Self.markup(of: own, only: ["result"]))/>")
    }
    let area =
      primitive.region.map { rect in
        zip(["x", "y", "width", "height"], [rect.minX, rect.minY, rect.width, rect.height])
          .filter { own.length($0.0) != nil }.map { "\($0)='\($1)'" }.joined(separator: " ")
      } ?? ""
    let flood = "flood-color='\(primitive.flood.css)'"
    guard own.name != "feDropShadow" else {
      // librsvg 2.54 lacks this one.
      let name = "flipbook-shadow-\(place)"
      return .markup(
        """
        <feOffset \(Self.markup(of: own, only: ["in"])) result='\(name)'/>
        <feGaussianBlur \(Self.markup(of: own, only: ["stdDeviation"]))/>
        <feOffset \(Self.markup(of: own, only: ["dx", "dy"])) result='\(name)-alpha'/>
        <feFlood \(flood)/><feComposite in2='\(name)-alpha' operator='in' result='\(name)-color' \(space)/>
        <feComposite in='\(name)' in2='\(name)-color' \(Self.markup(of: own, only: ["result"])) \(area) \(space)/>
        """)
    }
    let inner = primitive.children.map {
      "<\($0.name) \(Self.markup(of: $0, only: Self.keptAttributes.union(["x", "y"])))/>"
    }
    let light = "lighting-color='\(primitive.color("lighting-color", default: "#fff").css)'"
    let octaves = own.number("numOctaves").map { "numOctaves='\(Int($0.clamped(to: 0...Self.mostOctaves)))'" } ?? ""
    return .markup(
      "<\(own.name) \(Self.markup(of: own, only: Self.keptAttributes)) \(octaves) \(area) \(space) \(flood) \(light)>\(inner.joined())</\(own.name)>"
    )
  }

  private static func markup(of element: SVGElement, only names: Set<String>) -> String {
    element.attributes.filter { names.contains($0.key) }.sorted(by: <).map { name, value in
      "\(name)='\(value.replacing("&", with: "&amp;").replacing("<", with: "&lt;").replacing("'", with: "&apos;"))'"
    }.joined(separator: " ")
  }
}
