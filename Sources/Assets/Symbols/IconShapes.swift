import FlipbookCore

/// The shapes of an icon, scaled from its view box to the unit square. Reads only the SVG that Bootstrap's icons use.
func iconShapes(inSVG bytes: [UInt8], path: String) throws(Diagnostic) -> [Path] {
  var toUnit = Affine.identity
  var shapes: [Path] = []
  func unreadable(_ part: String) -> Diagnostic {
    Diagnostic(rule: "unreadable-symbol", "cannot draw \(part) in `\(path)`", hint: "choose another symbol")
  }
  let reader = XMLReader { event in
    guard case .start(let name, let tag) = event else { return }
    if name == "svg", case let box = tag.numbers("viewBox"), box.count == 4 {
      toUnit = Affine.translation(Point(x: -box[0], y: -box[1])).then(.scale(x: 1 / box[2], y: 1 / box[3]))
      return
    }
    guard let data = tag.pathData(of: name), let transform = tag.transform else { throw unreadable("the `<\(name)>`") }
    var shape = try Path(svgData: data).transformed(by: transform.then(toUnit))
    shape.fillRule = tag["fill-rule"] == "evenodd" ? .evenOdd : .nonZero
    shapes.append(shape)
  }
  do {
    if try reader.read(bytes[...]), reader.finish() { return shapes }
  } catch let error as Diagnostic {
    throw error
  } catch {}
  throw unreadable("the malformed SVG")
}

extension XMLReader.Attributes {
  fileprivate func numbers(_ attribute: String) -> [Double] {
    (self[attribute] ?? "").split { " ,()".contains($0) }.compactMap { Double($0) }
  }

  fileprivate var transform: Affine? {
    guard let text = self["transform"] else { return .identity }
    let m = numbers("transform")
    return text.hasPrefix("matrix") && m.count == 6
      ? Affine(a: m[0], b: m[1], c: m[2], d: m[3], tx: m[4], ty: m[5]) : nil
  }

  fileprivate func pathData(of name: String) -> String? {
    func number(_ attribute: String) -> Double { numbers(attribute).first ?? 0 }
    func roundedBox(x: Double, y: Double, width: Double, height: Double, radius r: Double) -> String {
      let across = width - 2 * r
      let down = height - 2 * r
      let corner = "a\(r) \(r) 0 0 1"
      return "M\(x + r) \(y) h\(across) \(corner) \(r) \(r) v\(down) \(corner) \(-r) \(r)"
        + "h\(-across) \(corner) \(-r) \(-r) v\(-down) \(corner) \(r) \(-r) z"
    }
    switch name {
    case "path": return self["d"]
    case "rect":
      return roundedBox(
        x: number("x"), y: number("y"), width: number("width"), height: number("height"), radius: number("rx"))
    case "circle":
      let r = number("r")
      return roundedBox(x: number("cx") - r, y: number("cy") - r, width: 2 * r, height: 2 * r, radius: r)
    default: return nil
    }
  }
}
