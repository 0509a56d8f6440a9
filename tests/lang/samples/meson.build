sources = files('a#b.c') # it's one
executable('tool', sources, c_args: '''raw \''')
