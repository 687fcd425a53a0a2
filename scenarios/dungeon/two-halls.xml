<?xml version="1.0" encoding="UTF-8"?>
<Game>
  <Map>
    <Tiles>
      <Vector>
        <Floor X="0" Y="0" Width="50" Height="50" />
        <Floor X="50" Y="0" Width="25" Height="10" />
        <Floor X="75" Y="0" Width="50" Height="50" />
      </Vector>
    </Tiles>
  </Map>
  <Creatures>
    <Vector>
      <Ogre X="25" Y="25" CurrentHealth="100" CurrentEnergy="100">
        <Attacks>
          <Vector>
            <Sword />
            <Longbow />
          </Vector>
        </Attacks>
      </Ogre>
    </Vector>
  </Creatures>
  <Hero X="100" Y="20" CurrentHealth="500" CurrentEnergy="100">
    <Attacks>
      <Vector>
        <Sword />
      </Vector>
    </Attacks>
  </Hero>
</Game>
