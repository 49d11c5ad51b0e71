# The whole season in the night-school theme, with a slide for each row of the table that talk.yaml takes as a batch.
#   flipbook render season.yaml -o 'season-{canvas}.mp4'
flipbook: 1
import: Themes/night-school.yaml
params:
  talks: {file: Media/talks.csv}
body:
  - orbits
  - sequence:
      transition: {push: bottom}
      slides:
        - duration: 4s
          view: {page: {kicker: This spring, content: {text: "${count(talks)} evenings for the curious", modifiers: [display]}}}
        - forEach:
            in: talks
            duration: 3.5s
            view:
              page:
                kicker: ${format(item.day, '%-d %B')}
                content:
                  - {text: "${item.title}", modifiers: [{display: 64}]}
                  - text: ${item.question}
                    show: {at: 0.8s, animation: smooth, keepSpace: true}
                    modifiers: [{font: {size: 28}}, {foregroundStyle: item.accent}, {transition: rise}]
        - {duration: 4.5s, view: signOff}
