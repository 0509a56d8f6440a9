<?xml version="1.0"?>
<!-- it's a comment -->
<a href='x"y'>it's "text" <![CDATA[ <!-- raw ]]></a>
