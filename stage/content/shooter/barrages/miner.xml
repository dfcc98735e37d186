<?xml version="1.0"?>
<!-- Mines that burst into a ring unless they are shot first. -->
<bulletml>
  <action label="top">
    <wait>20</wait>
    <fire><direction>$rand * 70 - 35</direction><bulletRef label="mine"/></fire>
    <wait>30 - $rank * 25</wait>
  </action>

  <bullet label="mine">
    <speed>2.4</speed>
    <action>
      <changeSpeed><speed>0.1</speed><term>100</term></changeSpeed>
      <wait>120</wait>
      <repeat>
        <times>24</times>
        <action>
          <fire><direction type="sequence">7.5</direction><speed>0.9 + $rank * 0.5</speed><bullet/></fire>
          <fire><direction type="sequence">7.5</direction><speed>0.7 + $rank * 0.5</speed><bullet/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
