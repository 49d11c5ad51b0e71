import FlipbookRenderTree

func == (a: Paint, b: Paint) -> Bool {
  switch (a, b) {
  case (.color(let a), .color(let b)): a == b
  case (.gradient(let a), .gradient(let b)): a == b
  default: false
  }
}
