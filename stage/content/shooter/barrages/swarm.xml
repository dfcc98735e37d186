<?xml version="1.0"?>
<!-- More than 5,000 petals, each turned and running its own action, for the benchmark. -->
<bulletml>
  <action label="top_right">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="sequence">22.5 + 1.4</direction><bulletRef label="rose"/></fire>
        <repeat>
          <times>15</times>
          <action>
            <fire><direction type="sequence">22.5</direction><bulletRef label="rose"/></fire>
          </action>
        </repeat>
        <wait>2</wait>
      </action>
    </repeat>
  </action>

  <action label="top_left">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="sequence">22.5 - 1.4</direction><bulletRef label="iris"/></fire>
        <repeat>
          <times>15</times>
          <action>
            <fire><direction type="sequence">22.5</direction><bulletRef label="iris"/></fire>
          </action>
        </repeat>
        <wait>2</wait>
      </action>
    </repeat>
  </action>

  <bullet label="rose"><speed>2.6</speed><actionRef label="curl"><param>-40</param></actionRef></bullet>
  <bullet label="iris"><speed>2.6</speed><actionRef label="curl"><param>40</param></actionRef></bullet>

  <action label="curl">
    <changeSpeed><speed>0.82</speed><term>50</term></changeSpeed>
    <changeDirection><direction type="relative">$1</direction><term>400</term></changeDirection>
  </action>
</bulletml>
