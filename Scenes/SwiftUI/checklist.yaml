# Tasks that tick themselves off. Each row has its own state and timeline, and the bar lays out by its own width.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 4.5s, background: systemGroupedBackground}
params: {tasks: [Write the script, Record the voice, Render the film]}
state: {finished: 0}
components:
  task:
    params: {title: "", at: 0s}
    state: {done: false}
    timeline: [{at: at, set: {done: true, finished: finished + 1}, animation: {snappy: 0.5s}}]
    body:
      hstack:
        - symbol: ${'checkmark.circle.fill' if done else 'circle'}
          modifiers: [{foregroundStyle: green if done else systemGray}, {symbolEffect: replace}]
        - text: ${title}
          modifiers: [{strikethrough: done}, {foregroundStyle: secondary if done else primary}]
body:
  vstack:
    alignment: leading
    spacing: 18
    children:
      - forEach: {in: tasks, view: {task: {title: "${item}", at: 0.8s + index * 0.9s}}}
      - geometryReader:
          - capsule: systemGray5
          - capsule: green.gradient
            modifiers: [{frame: {width: "max(proxy.width * finished / count(tasks), proxy.height)"}}]
        modifiers: [{frame: {height: 12}}]
  modifiers: [{font: title2}, {padding: 24}, {background: {content: systemBackground, in: {roundedRectangle: 20}}}, {padding: 32}]
