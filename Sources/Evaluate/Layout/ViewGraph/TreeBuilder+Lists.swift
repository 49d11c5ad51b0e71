import FlipbookCore
import FlipbookExpression
import FlipbookScene

// Lists, loops and slides. Of a long one, only the entries that can be there are built.
extension TreeBuilder {
  func views(of templates: [ViewTemplate], in context: BuildContext) throws -> [Subview] {
    guard templates.count >= PresenceIndex.leastEntries, templates.contains(where: \.comesAndGoes),
      let index = context.sceneContext.index(
        of: templates.count, from: templates[0], in: context,
        lifetimes: {
          let finder = LifetimeFinder(context.sceneContext.scene.schedule, evaluation)
          return templates.map { finder.lifetime(of: $0, in: context.scope) }
        })
    else {
      if templates.count == 1 { return try views(at: 0, of: templates, in: context) }
      var result: [Subview] = []
      for place in templates.indices { result += try views(at: place, of: templates, in: context) }
      return result
    }
    return try entries(of: index, in: context) {
      try $0.views(at: $1, of: templates, in: context.after(eventCount: $2))
    }
  }

  func views(of loop: Loop, key: Term?, body: ViewTemplate, in context: BuildContext) throws -> [Subview] {
    note(loop.list)
    let items = try loop.list.value(in: context.scope, evaluation).list ?? []
    func iterations() throws -> [BuildContext] {
      var seen = Set<Digest>()
      return try items.indices.map { place in
        let inner = try iteration(place, of: loop, items, key: key, in: context)
        guard let key, !seen.insert(inner.scope.view).inserted else { return inner }
        throw Diagnostic(
          rule: "duplicate-item", "two items have the key `\(try value(of: key, in: inner).text.prefix(40))`",
          hint: "a key is an item's identity: choose a field that differs for every item", at: key.span)
      }
    }
    guard body.comesAndGoes, loop.list.isFixed, key?.isFixed != false,
      let index = try context.sceneContext.index(
        of: items.count, from: body, in: context,
        lifetimes: {
          let finder = LifetimeFinder(context.sceneContext.scene.schedule, evaluation)
          return try iterations().map { finder.lifetime(of: body, in: $0.scope) }
        })
    else { return try iterations().flatMap { try views(of: body, in: $0) } }
    return try entries(of: index, in: context) {
      try $0.views(of: body, in: $0.iteration($1, of: loop, items, key: key, in: context.after(eventCount: $2)))
    }
  }

  func sequence(_ slides: [SlideTemplate], in context: BuildContext) throws -> ViewNode {
    var children: [Subview] = []
    let timed = try context.sceneContext.timed(slides, in: context.scope, evaluation)
    let index = slides.first.flatMap { first in
      context.sceneContext.index(of: timed.count, from: first.view, in: context) {
        timed.map { context.sceneContext.scene.schedule.eventCounts(from: $0.arrives, until: $0.leaves) }
      }
    }
    watch?.note(event: index?.arrivals(fromEvent: context.scope.eventCount).first?.event)
    for place in index?.indices(afterEventCount: context.scope.eventCount) ?? Array(timed.indices) {
      let slide = timed[place]
      guard slide.arrives.map({ hasHappened($0, in: context) }) ?? true else { break }
      if let cue = slide.leaves, hasHappened(cue, in: context) { continue }
      var inner = context
      inner.scope = slide.template.item?.bound(in: context.scope) ?? context.scope
      inner.scope.slide = slide.scope.slide
      inner.scope.view = context.scope.view.adding(place)
      inner.iterations = context.iterations?.adding(place)
      var child = Subview(node: try layers([slide.template.view], in: inner, fills: true))
      child.traits.values.slide = slide
      children.append(child)
    }
    return ViewNode(
      id: context.scope.view, use: ElementUse(Layers(fills: true), scope: context.scope), children: children)
  }

  private func views(at place: Int, of templates: [ViewTemplate], in context: BuildContext) throws -> [Subview] {
    var inner = context
    inner.scope.view = context.scope.view.adding(place)
    var views = try views(of: templates[place], in: inner)
    for index in views.indices { views[index].place = place }
    return views
  }

  private func iteration(_ index: Int, of loop: Loop, _ items: [Value], key: Term?, in context: BuildContext) throws
    -> BuildContext
  {
    try locatingErrors(at: loop.list.span) { try evaluation.spend(20) }
    var inner = context
    inner.scope = loop.binding(items[index], at: index, in: context.scope)
    inner.iterations = context.iterations?.adding(index)
    inner.scope.view = context.scope.view.adding(index)
    if let key { inner.scope.view = try value(of: key, in: inner).hashed(into: context.scope.view) }
    return inner
  }

  private func entries(of index: PresenceIndex, in context: BuildContext, build: @escaping EventWatch.EntryBuilder)
    throws -> [Subview]
  {
    let count = context.scope.eventCount
    let indices = index.indices(afterEventCount: count)
    guard let watch, !watch.isInEntry, let container = watch.container else {
      watch?.note(event: index.arrivals(fromEvent: count).first?.event)
      return try indices.flatMap { try build(self, $0, count) }
    }
    var list = EventWatch.List(container: container, index: index, build: build)
    defer { watch.lists.append(list) }
    return try indices.flatMap { place in
      let (views, nextEvent) = try watch.entry { try build(self, place, count) }
      list.entries[place] = (views.map(\.node.id), nextEvent)
      return views
    }
  }
}

extension BuildContext {
  fileprivate func after(eventCount: Int) -> BuildContext {
    var later = self
    later.scope.eventCount = eventCount
    return later
  }
}
