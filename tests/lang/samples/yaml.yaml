title: it's plain#text # a comment
quoted: 'it''s # here'
steps:
  - run: |
      echo "a # b

      done
    name: "last"
