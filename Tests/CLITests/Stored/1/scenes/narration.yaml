# The keys and functions for themes, tables and sound that 0.2.0 added.
flipbook: 1
canvas: {fps: 5, duration: 1s, loudness: -14}
canvases: {wide: {width: 96, height: 64}, tall: {width: 64, height: 96}}
params:
  speech: {file: speech.json}
  day: {type: date, default: 2024-03-01}
let:
  rows: "[{n: n, even: n % 2 == 0} for a in [0, 2] for n in [a, a + 1]]"
state: {step: 0}
timeline:
  - {at: "min(0.4s, spoken(speech, 'dough'))", set: {step: 1}, sound: {file: tick.wav, pan: -0.5}}
audio:
  - {file: tick.wav, name: voice}
  - {file: tick.wav, name: music, loop: true, duck: {under: voice, by: 12}}
body:
  - text: "${count(groupBy(rows, 'even'))} ${mean(runningSum(unique([1, 1, 2])))} ${lookup(rows, {n: 1}).even} ${format(day, '%Y')}"
    modifiers: [{tag: words}, {opacity: "level('voice') + spectrum('music', 4)[0]"}]
  - text: "${replace(canvas.name, 'w', 'W')} ${contains('ab', 'a')} ${number('1')} ${date('2024-01-01')} ${count(beats('music'))}"
    modifiers: [{position: "rect('words').bottom"}, {opacity: "presence('words') * mediaDuration('tick.wav')"}]
  - captions: {file: speech.json, preset: pop, word: [{opacity: 1 if spoken else 0.5}]}
  - image: {file: logo.svg, drawIn: time, parts: {dot: [{offset: {x: step}}]}}
