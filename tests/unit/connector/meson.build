foreach name : ['changes', 'readings', 'sensors']
  unit_tests += {'connector/' + name: [connector_dep]}
endforeach
