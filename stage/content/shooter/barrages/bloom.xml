<?xml version="1.0"?>
<!-- Two wheels of petals that curl through each other. -->
<bulletml>
  <action label="top_right">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="sequence">45 + 3.3</direction><bulletRef label="rose"/></fire>
        <repeat>
          <times>7</times>
          <action>
            <fire><direction type="sequence">45</direction><bulletRef label="rose"/></fire>
          </action>
        </repeat>
        <wait>5 - $rank * 2</wait>
      </action>
    </repeat>
  </action>

  <action label="top_left">
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="sequence">45 - 3.3</direction><bulletRef label="iris"/></fire>
        <repeat>
          <times>7</times>
          <action>
            <fire><direction type="sequence">45</direction><bulletRef label="iris"/></fire>
          </action>
        </repeat>
        <wait>5 - $rank * 2</wait>
      </action>
    </repeat>
  </action>

  <bullet label="rose"><speed>2.6</speed><actionRef label="curl"><param>-40</param></actionRef></bullet>
  <bullet label="iris"><speed>2.6</speed><actionRef label="curl"><param>40</param></actionRef></bullet>

  <action label="curl">
    <changeSpeed><speed>0.9 + $rank * 0.4</speed><term>50</term></changeSpeed>
    <changeDirection><direction type="relative">$1</direction><term>150</term></changeDirection>
  </action>
</bulletml>
