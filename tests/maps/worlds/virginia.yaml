scale: miles
towns:
  washington: {at: [-77.04, 38.9], roads: [manassas, harpers-ferry], seas: [fort-monroe]}
  harpers-ferry: {at: [-77.74, 39.33], roads: [winchester]}
  winchester: {at: [-78.16, 39.19], roads: [front-royal, harrisonburg]}
  front-royal: {at: [-78.19, 38.92], roads: [manassas, culpeper]}
  manassas: {at: [-77.48, 38.75], roads: [culpeper, fredericksburg]}
  culpeper: {at: [-78.0, 38.47], roads: [fredericksburg, charlottesville]}
  harrisonburg: {at: [-78.87, 38.45], roads: [staunton]}
  staunton: {at: [-79.07, 38.15], roads: [charlottesville, lynchburg]}
  fredericksburg: {at: [-77.46, 38.3], roads: [richmond]}
  charlottesville: {at: [-78.48, 38.03], roads: [richmond, lynchburg]}
  lynchburg: {at: [-79.14, 37.41], roads: [appomattox]}
  appomattox: {at: [-78.83, 37.36], roads: [petersburg]}
  richmond: {at: [-77.44, 37.54], roads: [petersburg, yorktown]}
  petersburg: {at: [-77.4, 37.23], roads: [norfolk]}
  yorktown: {at: [-76.51, 37.24], roads: [fort-monroe]}
  fort-monroe: {at: [-76.31, 37.0], seas: [norfolk]}
  norfolk: {at: [-76.29, 36.85]}
waters:
  atlantic: {at: [-75.3, 37.0]}
