<?xml version="1.0" encoding="UTF-8"?>
<java version="21.0.10" class="java.beans.XMLDecoder">
 <object class="org.opengrok.indexer.configuration.Configuration" id="Configuration0">
  <void property="authenticationTokens"><void method="add"><string>old "token"</string></void></void>
  <void property="bugPage"><string>https://bugs.example.org/?a=1&amp;id=</string></void>
  <void property="canonicalRoots"><void method="add"><string>/opt/shared/</string></void></void>
  <void property="dataRoot"><string>/nonexistent/opengrok/data</string></void>
  <void id="Boolean0" method="isAllowLeadingWildcard"/>
  <void property="defaultProjects">
   <object class="java.util.TreeSet">
    <void method="add">
     <object class="org.opengrok.indexer.configuration.Project" id="Project0">
      <void property="historyEnabled"><object idref="Boolean0"/></void>
      <void property="name"><string>kernel</string></void>
      <void property="password"><string>hunter2</string></void>
      <void property="path"><string>/kernel</string></void>
      <void property="tabSize"><int>2</int></void>
     </object>
    </void>
   </object>
  </void>
  <void method="addGroup">
   <object class="org.opengrok.indexer.configuration.Group" id="Group0">
    <void property="name"><string>all</string></void>
    <void property="pattern"><string>(?!old).*</string></void>
    <void method="addGroup">
     <object class="org.opengrok.indexer.configuration.Group">
      <void property="name"><string>system</string></void>
      <void property="parent"><object idref="Group0"/></void>
      <void property="pattern"><string>kern\w+</string></void>
     </object>
    </void>
   </object>
  </void>
  <void property="historyEnabled"><object idref="Boolean0"/></void>
  <void property="hitsPerPage"><int>50</int></void>
  <void id="IgnoredNames0" property="ignoredNames">
   <void id="IgnoredDirs0" property="ignoredDirs">
    <void property="items"><void method="add"><string>build</string></void></void>
   </void>
   <void id="IgnoredFiles0" property="ignoredFiles">
    <void property="items"><void method="add"><string>*.tmp</string></void></void>
   </void>
  </void>
  <void property="includedNames"><void property="items"><void method="add"><string>*.c</string></void></void></void>
  <void property="projects">
   <void method="put"><string>kernel</string><object idref="Project0"/></void>
  </void>
  <void property="projectsEnabled"><object idref="Boolean0"/></void>
  <void property="remoteScmSupported">
   <object class="java.lang.Enum" method="valueOf">
    <class>org.opengrok.indexer.configuration.Configuration$RemoteSCM</class>
    <string>UIONLY</string>
   </object>
  </void>
  <void property="sourceRoot"><string>/nonexistent/opengrok/src</string></void>
  <void property="tabSize"><int>4</int></void>
  <void property="userPage"><string>https://people.example.org/</string></void>
  <void property="userPageSuffix"><string>.html</string></void>
 </object>
</java>
