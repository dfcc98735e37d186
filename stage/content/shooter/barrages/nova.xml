<?xml version="1.0"?>
<!-- Stars of nine points, one inside another. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="gold_star"><param>13</param></actionRef>
        <wait>28 - $rank * 10</wait>
        <actionRef label="ice_star"><param>13</param></actionRef>
        <wait>28 - $rank * 10</wait>
      </action>
    </repeat>
  </action>

  <!-- Along each point the speed rises and falls again. -->
  <action label="gold_star">
    <fire><direction type="sequence">$1</direction><speed>0.7 + $rank * 0.3</speed><bullet label="gold"/></fire>
    <repeat>
      <times>9</times>
      <action>
        <actionRef label="gold_edge"><param>0.045</param></actionRef>
        <actionRef label="gold_edge"><param>-0.045</param></actionRef>
      </action>
    </repeat>
  </action>

  <action label="gold_edge">
    <repeat>
      <times>7</times>
      <action>
        <fire>
          <direction type="sequence">360 / 126</direction>
          <speed type="sequence">$1</speed>
          <bullet label="gold"/>
        </fire>
      </action>
    </repeat>
  </action>

  <!-- Along each point the speed rises and falls again. -->
  <action label="ice_star">
    <fire><direction type="sequence">$1</direction><speed>0.7 + $rank * 0.3</speed><bullet label="ice"/></fire>
    <repeat>
      <times>9</times>
      <action>
        <actionRef label="ice_edge"><param>0.045</param></actionRef>
        <actionRef label="ice_edge"><param>-0.045</param></actionRef>
      </action>
    </repeat>
  </action>

  <action label="ice_edge">
    <repeat>
      <times>7</times>
      <action>
        <fire>
          <direction type="sequence">360 / 126</direction>
          <speed type="sequence">$1</speed>
          <bullet label="ice"/>
        </fire>
      </action>
    </repeat>
  </action>
</bulletml>
