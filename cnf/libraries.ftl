<#-- A module's libraries, one a line with tabs between the fields, for distribution/bom. -->
<#function field text><#return text?replace("\\s+", " ", "r")?trim></#function>
<#list dependencyMap as entry>
<#assign library = entry.getKey()>
<#assign fields = [library.groupId, library.artifactId, library.version, library.url!""]>
<#list library.licenses as licence><#assign fields += [licence.name!"", licence.url!""]></#list>
${fields?map(field)?join("\t")}
</#list>
