scale: ri
regions:
  satsuma: {at: [130.6, 31.7], borders: [bungo, hizen]}
  hizen: {anchors: [[130.1, 33.2], [130.7, 32.9]], borders: [bungo, satsuma]}
  bungo: {anchors: [[131.4, 33.1], [131.4, 32.5]], borders: [hizen, satsuma], seas: [nagato, tosa]}
  tosa: {anchors: [[133.0, 33.4], [134.1, 33.9]], seas: [kii]}
  nagato: {at: [131.5, 34.3], borders: [aki]}
  aki: {anchors: [[132.8, 34.7], [133.0, 35.3]], borders: [nagato, harima]}
  harima: {at: [134.4, 35.1], borders: [aki, yamashiro]}
  yamashiro: {at: [135.7, 35.1], borders: [harima, kii, owari, echizen], city: {id: kyoto, name: Kyōto, at: [135.77, 35.01]}}
  kii: {at: [135.8, 34.0], borders: [yamashiro, owari]}
  owari: {at: [137.1, 35.1], borders: [yamashiro, kii, echizen, shinano, kai]}
  echizen: {at: [136.6, 36.3], borders: [yamashiro, owari, shinano]}
  shinano: {at: [138.0, 36.3], borders: [echizen, owari, kai, musashi, echigo]}
  kai: {at: [138.5, 35.3], borders: [owari, shinano, musashi]}
  musashi: {anchors: [[139.5, 36.1], [140.2, 35.8]], borders: [kai, shinano, echigo, mutsu], city: {id: edo, at: [139.75, 35.69]}}
  echigo: {at: [139.0, 37.4], borders: [shinano, musashi, mutsu, dewa]}
  mutsu: {anchors: [[140.5, 37.4], [141.0, 38.5], [141.5, 39.7]], borders: [musashi, echigo, dewa]}
  dewa: {anchors: [[140.0, 38.6], [140.4, 40.2]], borders: [echigo, mutsu]}
waters:
  sea-of-japan: {name: Sea of Japan, at: [134.5, 38.5]}
  pacific-ocean: {at: [139.0, 32.5]}
