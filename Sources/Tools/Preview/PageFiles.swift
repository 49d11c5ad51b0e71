/// The page's files are in the binary, so no request reaches the disk by a path.
func pageFile(at path: String) -> Response? {
  func script(_ bytes: [UInt8]) -> Response { Response(bytes, type: "text/javascript; charset=utf-8") }
  return switch path {
  case "/": Response(PackageResources.index_html, type: "text/html; charset=utf-8")
  case "/style.css": Response(PackageResources.style_css, type: "text/css; charset=utf-8")
  case "/icon.svg": Response(PackageResources.icon_svg, type: "image/svg+xml")
  case "/boxes.js": script(PackageResources.boxes_js)
  case "/canvases.js": script(PackageResources.canvases_js)
  case "/clock.js": script(PackageResources.clock_js)
  case "/dom.js": script(PackageResources.dom_js)
  case "/keys.js": script(PackageResources.keys_js)
  case "/main.js": script(PackageResources.main_js)
  case "/params.js": script(PackageResources.params_js)
  case "/problems.js": script(PackageResources.problems_js)
  case "/scene.js": script(PackageResources.scene_js)
  case "/sound.js": script(PackageResources.sound_js)
  case "/stage.js": script(PackageResources.stage_js)
  case "/timeline.js": script(PackageResources.timeline_js)
  default: nil
  }
}
