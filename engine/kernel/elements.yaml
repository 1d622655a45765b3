# DBA's types of element, by the letters that army lists use.
mounted:
  El: Elephants
  Kn: Knights
  HCh: Heavy Chariots
  SCh: Scythed Chariots
  Cv: Cavalry
  LCh: Light Chariots
  Cm: Camelry
  LH: Light Horse
  LCm: Light Camelry
foot:
  Sp: Spears
  Pk: Pikes
  Bd: Blades
  Ax: Auxilia
  Bw: Bows
  Lb: Longbows
  Cb: Crossbows
  Ps: Psiloi
  Wb: Warband
  Hd: Hordes
  Art: Artillery
  WWg: War Wagons
