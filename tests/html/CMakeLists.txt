descry_test(html html)
