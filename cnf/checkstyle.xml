<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's business. These rules are about size, names, traps and who may import what. -->
<module name="Checker">
  <property name="fileExtensions" value="java"/>
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>
  <module name="LineLength">
    <property name="max" value="120"/>
  </module>
  <module name="RegexpSingleline">
    <property name="format" value="^@Version\(&quot;(?!1\.)"/>
    <property name="message" value="A new major version would break released plugins. Add to the contract instead."/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="eventTypes"/>
    <property name="files" value="[\\/](src[\\/]test[\\/]|bundles[\\/]audit[\\/]|EventType\.java)"/>
  </module>

  <module name="TreeWalker">
    <module name="ImportControl">
      <property name="file" value="${cnf}/import-control.xml"/>
      <property name="path" value="^.*[\\/]src[\\/]main[\\/]java[\\/]io[\\/].*$"/>
    </module>
    <!-- Outside the journal, only an act's own type may be passed on, so that no type is missing from the manual. -->
    <module name="RegexpSinglelineJava">
      <property name="id" value="eventTypes"/>
      <property name="format" value="\bAct\.of\((?![^,]*\.type\(\),)"/>
      <property name="message" value="Declare the type in EventType, and make the act with its method on."/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>

    <module name="MethodLength">
      <property name="max" value="60"/>
    </module>
    <module name="CyclomaticComplexity">
      <property name="max" value="14"/>
    </module>
    <module name="ParameterNumber"/>
    <module name="NestedIfDepth">
      <property name="max" value="2"/>
    </module>

    <module name="ConstantName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="ParameterName"/>
    <module name="TypeName"/>
    <module name="OneTopLevelClass"/>

    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MissingOverride"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
  </module>
</module>
