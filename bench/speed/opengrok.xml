<?xml version="1.0" encoding="UTF-8"?>
<!-- OpenGrok's defaults, less the suggester, whose build would run in the background of every timing. -->
<java class="java.beans.XMLDecoder">
  <object class="org.opengrok.indexer.configuration.Configuration">
    <void property="suggesterConfig">
      <void property="enabled"><boolean>false</boolean></void>
    </void>
  </object>
</java>
